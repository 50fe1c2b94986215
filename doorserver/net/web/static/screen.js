// The terminal layout: a screen of cells, that fills the window and takes clicks.

import { CELL, cellsOf, element, Grid } from "./grid.js";
import { cut } from "./keyboard.js";

const [COLUMNS, ROWS, MOST_COLUMNS, MOST_ROWS] = [79, 24, 159, 60];
const [SQUATTEST, TALLEST] = [1.7, 2.3]; // a cell's height, in widths
const MOUSE = matchMedia("(pointer: fine)");

const stage = document.getElementById("terminal");
const box = document.getElementById("screen");
const field = document.getElementById("composer"); // out of sight, for input methods

export class Screen {
  #grid = new Grid(box);
  #cursor = this.#grid.text.appendChild(element("i", { id: "cursor", hidden: true }));
  #regions = [];
  #byFinger = false;
  #prompted = false;
  #unanswered = null; // the region of the last click, until the server has answered

  /** `reshaped()` hears that its `size` has changed. */
  constructor(send, reshaped) {
    this.#grid.reshape(COLUMNS, ROWS);
    new ResizeObserver(() => this.fit() && reshaped()).observe(stage);
    box.addEventListener("pointerdown", (it) => (this.#byFinger = it.pointerType !== "mouse"));
    box.addEventListener("click", (event) => {
      if (`${getSelection()}`.length > 2) return; // the end of a drag that selected text
      const cell = this.#grid.cellAt(event);
      const region = this.#regionAt(...cell);
      if (region && region === this.#unanswered) return; // which would undo the first
      this.#unanswered = region;
      send({ [this.#byFinger ? "tap" : "click"]: cell });
      this.#focus();
    });
    box.addEventListener("mousedown", (event) => {
      if (event.detail > 1) event.preventDefault(); // quick clicks are moves, and select nothing
    });
    box.addEventListener("mousemove", (event) => this.#pointAt(...this.#grid.cellAt(event)));
    for (const name of ["input", "compositionend"]) {
      field.addEventListener(name, ({ isComposing }) => {
        if (isComposing || !field.value) return;
        send({ text: cut(field.value) });
        field.value = "";
      });
    }
  }

  get size() {
    return [this.#grid.columns, this.#grid.rows.length];
  }

  show(changes) {
    this.#unanswered = null;
    this.#regions = changes.regions ?? this.#regions;
    this.#prompted = changes.prompted ?? this.#prompted;
    if ("secret" in changes) field.type = changes.secret ? "password" : "text";
    if ("cursor" in changes) this.#showCursor(changes.cursor);
    if (changes.prompted) this.#focus();
    if (changes.prompted === false && !MOUSE.matches) field.blur();
    for (const y of this.#grid.rows.keys()) {
      if (y in changes) this.#grid.setRow(y, cellsOf(changes[y]));
    }
  }

  reconnected() {
    this.#cursor.hidden = true;
  }

  /** Tab is the way out of the screen, backwards or from a prompt. */
  leavesAlone({ key, shiftKey, target }) {
    if ([" ", "Enter"].includes(key)) return target.matches?.("#bar *, #notice *");
    return key === "Tab" && (this.#prompted || shiftKey);
  }

  /** A tablet's keyboard should spring up at a prompt, and not at every page with a line. */
  #focus() {
    if (this.#prompted || MOUSE.matches) field.focus({ preventScroll: true });
  }

  #showCursor(cell) {
    const began = cell && this.#cursor.hidden;
    this.#cursor.hidden = field.hidden = !cell;
    if (began) this.#focus();
    if (!cell) return;
    this.#cursor.style.left = `${cell[0] * CELL.width}px`;
    this.#cursor.style.top = `${(cell[1] + 1) * CELL.height - 4}px`;
  }

  #regionAt(x, y) {
    const hit = ([left, top, width, height]) =>
      x >= left && x < left + width && y >= top && y < top + height;
    return this.#regions.findLast(hit);
  }

  #pointAt(x, y) {
    const [, , , , clickable = false] = this.#regionAt(x, y) ?? [];
    box.classList.toggle("pointing", clickable);
  }

  /** A window that would stretch the cells too far gets more of them. True if the size changed. */
  fit() {
    const { clientWidth: width, clientHeight: height } = stage;
    if (!width || !height) return false;
    const shape = height / ROWS / (width / COLUMNS); // of a cell of the usual screen
    const columns = Math.min(MOST_COLUMNS, Math.round(COLUMNS * Math.max(1, SQUATTEST / shape)));
    const rows = Math.min(MOST_ROWS, Math.round(ROWS * Math.max(1, shape / TALLEST)));
    const isNew = `${[columns, rows]}` !== `${this.size}`;
    if (isNew) this.#grid.reshape(columns, rows);
    this.#grid.resize(width, height);
    return isNew;
  }
}
