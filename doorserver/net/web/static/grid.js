// A rectangle of cells: real text, over a canvas that has the backgrounds and the shapes.

import { drawShape, isShape } from "./shapes.js";

const COLOURS = "000 00a 0a0 0aa a00 a0a a50 aaa 555 55f 5f5 5ff f55 f5f ff5 fff".split(" ");
export const CELL = { width: 12, height: 24 }; // as screen.css lays text out
const TAIL = "\0"; // stands in the second cell of a wide character

const ink = (style) => `#${COLOURS[style & 15]}`;
const paper = (style) => `#${COLOURS[style >> 4]}`;

/** A row of [text, style] spans, as one {char, style} for each cell. */
export const cellsOf = (spans) =>
  spans.flatMap(([text, style]) => [...text].map((char) => ({ char, style })));

export function element(tag, properties = {}, style = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  Object.assign(made.style, style);
  return made;
}

export class Grid {
  constructor(box) {
    this.box = box;
    this.canvas = element("canvas");
    this.text = element("div", { className: "text" });
    box.classList.add("grid");
    box.append(this.canvas, this.text);
  }

  /** It is blank afterwards. */
  reshape(columns, rows) {
    for (const row of this.text.querySelectorAll("div")) row.remove();
    this.columns = columns;
    this.rows = Array.from({ length: rows }, () => []);
    this.text.style.width = `${columns * CELL.width}px`;
    this.text.prepend(...this.rows.map(() => element("div")));
  }

  resize(width, height) {
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    width = this.canvas.width / devicePixelRatio;
    height = this.canvas.height / devicePixelRatio;
    Object.assign(this.box.style, { width: `${width}px`, height: `${height}px` });
    const scale = [width / this.columns / CELL.width, height / this.rows.length / CELL.height];
    this.text.style.transform = `scale(${scale})`;
    this.rows.forEach((_, y) => this.#paint(y));
  }

  setRow(y, cells) {
    this.rows[y] = cells;
    this.text.children[y].replaceChildren(...runsOf(cells).map(spanOf));
    this.#paint(y);
  }

  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.box.getBoundingClientRect();
    const part = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    return [
      part((clientX - left) / width, this.columns),
      part((clientY - top) / height, this.rows.length),
    ];
  }

  #paint(y) {
    const pen = this.canvas.getContext("2d");
    const width = this.canvas.width / this.columns;
    const height = this.canvas.height / this.rows.length;
    const thick = Math.max(1, Math.round(width / 8));
    this.rows[y].forEach(({ char, style }, x) => {
      const cell = [x * width, y * height, (x + 1) * width, (y + 1) * height].map(Math.round);
      pen.fillStyle = paper(style);
      pen.fillRect(cell[0], cell[1], cell[2] - cell[0], cell[3] - cell[1]);
      if (isShape(char)) drawShape(pen, char, cell, thick, ink(style), paper(style));
    });
  }
}

function kindOf(char) {
  if (isShape(char)) return "shape";
  return char <= "~" ? "" : "odd";
}

/** No font can be trusted with the width of anything but ASCII, so the rest stand alone. */
function runsOf(cells) {
  const runs = [];
  for (const { char, style } of cells) {
    const last = runs.at(-1);
    const kind = kindOf(char);
    const colour = kind === "shape" ? "transparent" : ink(style);
    if (char === TAIL) {
      if (last) last.cells++;
    } else if (kind !== "odd" && last?.kind === kind && last.colour === colour) {
      last.text += char;
      last.cells++;
    } else {
      runs.push({ text: char, cells: 1, kind, colour });
    }
  }
  return runs;
}

const spanOf = ({ text, cells, kind, colour }) =>
  element(
    "span",
    { textContent: text, className: kind },
    { width: `${cells * CELL.width}px`, color: colour },
  );
