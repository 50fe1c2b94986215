// The page: it draws what the server sends, and sends back keys and clicks. It knows no rules.

import { CELL, cellsOf, element, Grid } from "./grid.js";
import { Keyboard } from "./keyboard.js";
import { Line } from "./line.js";
import { showButtons, showStatus } from "./pad.js";

const [COLUMNS, ROWS] = [79, 24];
const [SQUATTEST, TALLEST] = [1.7, 2.3]; // a cell's height, in widths
const DOUBLE_TAP = { ms: 400, pixels: 12 };

const stage = document.getElementById("stage");
const notice = document.getElementById("notice");
const screen = new Grid(document.getElementById("screen"), COLUMNS, ROWS);
const cursor = screen.text.appendChild(element("i", { id: "cursor", hidden: true }));
const shown = {
  token: "", targets: [], buttons: [], skip: null, cursor: null, secret: false, status: null,
};
const keyboard = new Keyboard((message) => line.send(message));
const stalled = (yes) => (document.getElementById("stalled").hidden = !yes);
const line = new Line({ message, stalled, down });
let press = { cell: "" }; // the latest of a mouse or a finger
let earlier = press;
let speaker;

function pressed({ pointerType, clientX: x, clientY: y, timeStamp: at, target }) {
  earlier = press;
  press = { cell: "", at, x, y, byFinger: pointerType !== "mouse", onPad: target.closest("#pad") };
}

/** The pad's buttons move, so the second half of a double tap may find another in its place. */
function click(x, y) {
  const doubled =
    earlier.cell &&
    press.at - earlier.at < DOUBLE_TAP.ms &&
    Math.hypot(press.x - earlier.x, press.y - earlier.y) < DOUBLE_TAP.pixels;
  const cell = `${x},${y}`;
  const meant = !(doubled && press.onPad) || cell === earlier.cell;
  press.cell = meant ? cell : earlier.cell;
  if (meant) line.send({ [press.byFinger ? "tap" : "click"]: [x, y] });
}

function message(changes) {
  if ("token" in changes) {
    document.title = changes.board;
    document.body.classList.remove("off");
    notice.hidden = true;
    keyboard.reconnected(changes.token === shown.token);
  }
  if (changes.bell) beep();
  for (const [name, value] of Object.entries(changes)) {
    if (name in shown) shown[name] = value;
    else if (name in screen.rows) screen.setRow(Number(name), cellsOf(value));
  }
  showButtons(shown.buttons.map((at) => shown.targets[at]), screen, click);
  showStatus(shown.status ? screen.within(shown.status) : []);
  showCursor();
  showSkip();
}

/** A prompt's own button, such as the way in for a guest. */
function showSkip() {
  const button = document.getElementById("skip");
  button.hidden = !shown.skip;
  if (!shown.skip) return;
  const [cells] = screen.within(shown.skip);
  button.textContent = cells.map(({ char }) => char).join("");
  button.onclick = () => click(shown.skip[0], shown.skip[1]);
}

function showCursor() {
  const [x, y] = shown.cursor ?? [0, 0];
  cursor.hidden = !shown.cursor;
  cursor.style.left = `${x * CELL.width}px`;
  cursor.style.top = `${(y + 1) * CELL.height - 4}px`;
  const label = screen.text.children[y].textContent.match(/^[^:]*:/)?.[0].trim() ?? "";
  keyboard.prompt(Boolean(shown.cursor), label, shown.secret);
}

function down(text, over) {
  document.body.classList.add("off");
  notice.hidden = false;
  notice.querySelector("p").textContent = text;
  const again = notice.querySelector("button");
  again.hidden = !over;
  again.onclick = () => line.call();
  if (over) again.focus();
}

function beep() {
  speaker ??= new AudioContext();
  speaker.resume();
  const tone = new OscillatorNode(speaker, { frequency: 880 });
  tone.connect(new GainNode(speaker, { gain: 0.1 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.12);
}

function fit() {
  const { clientWidth, clientHeight } = stage;
  const cell = Math.min(clientWidth / COLUMNS, clientHeight / ROWS / SQUATTEST);
  const [width, height] = [cell * COLUMNS, Math.min(clientHeight, cell * TALLEST * ROWS)];
  screen.resize(width, height);
  screen.box.style.left = `${Math.floor((clientWidth - width) / 2)}px`;
  screen.box.style.top = `${Math.floor((clientHeight - height) / 2)}px`;
}

addEventListener("pointerdown", pressed, true);
addEventListener("keydown", () => (earlier = press = { cell: "" }), true);
new ResizeObserver(fit).observe(stage);
screen.box.addEventListener("click", (event) => {
  if (`${getSelection()}`.length > 2) return; // the end of a drag that selected text
  click(...screen.cellAt(event));
  keyboard.focus();
});
screen.box.addEventListener("mousedown", (event) => {
  if (event.detail > 1) event.preventDefault(); // quick clicks are moves, and select nothing
});
screen.box.addEventListener("mousemove", (event) => {
  const [x, y] = screen.cellAt(event);
  const hit = ([left, top, width, height]) =>
    x >= left && x < left + width && y >= top && y < top + height;
  screen.box.classList.toggle("pointing", shown.targets.some(hit));
});
// A button that took the focus would close a phone's keyboard, and take Enter for itself.
document.getElementById("pad").addEventListener("mousedown", (event) => {
  if (event.target.closest("button")) event.preventDefault();
});
