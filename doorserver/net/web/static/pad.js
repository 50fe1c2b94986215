// Touch-sized buttons. Each shows what one click region of the screen shows, and clicks it.

import { element, Grid, ink, paper, TAIL } from "./grid.js";
import { isShape } from "./shapes.js";

const KEY_CELLS = 30; // a wider region is a row of a list
const SHORT_CELLS = 40; // rows no wider than this stand several abreast
const PICTURE_CELLS = 10; // a tall region no wider than this is shown as it is drawn
const PICTURE_CELL = { width: 6.5, height: 11 };
const BLUE = 1; // as a background it is the buttons' own, near enough

const groups = Object.fromEntries(
  ["pictures", "list", "keys"].map((id) => [id, document.getElementById(id)]),
);
const status = document.getElementById("status");
const isWord = ({ char }) => char !== " " && !isShape(char);

/** Left alone while its words stay, as a screen reader speaks every change. */
export function showStatus(rows) {
  const said = holding("span", words(rows.flat()));
  if (said.textContent !== status.textContent) status.replaceChildren(said);
}

/** Buttons are kept while their region stays, so that a new frame never swallows a tap. */
export function showButtons(regions, screen, click) {
  const wanted = { pictures: [], list: [], keys: [] };
  for (const region of regions) {
    const [x, y, width, height] = region;
    const group = groupOf(region);
    const name = `${region}`;
    const button = groups[group].children.namedItem(name) ?? element("button", { name });
    const rows = screen.within(region);
    const shown = JSON.stringify(rows);
    if (button.shown !== shown) {
      button.shown = shown;
      button.replaceChildren(...(group === "pictures" ? [picture(rows)] : label(rows)));
    }
    button.onclick = () => click(x + (width >> 1), y + (height >> 1));
    button.classList.toggle("wide", width > KEY_CELLS);
    wanted[group].push(button);
  }
  const long = regions.some((region) => groupOf(region) === "list" && region[2] > SHORT_CELLS);
  groups.list.classList.toggle("short", !long);
  for (const [name, buttons] of Object.entries(wanted)) arrange(groups[name], buttons);
}

function groupOf([, y, width, height]) {
  if (height > 2) return width <= PICTURE_CELLS ? "pictures" : "keys";
  return y && width > KEY_CELLS ? "list" : "keys"; // the top row has only banners
}

function arrange(group, buttons) {
  for (const old of [...group.children]) if (!buttons.includes(old)) old.remove();
  buttons.forEach((button, at) => {
    if (button !== group.children[at]) group.insertBefore(button, group.children[at]);
  });
}

/** A pop-up goes by its last words. A row with columns has the later ones under the first. */
function label(rows) {
  const cells = rows.length > 2 ? (rows.findLast((row) => row.some(isWord)) ?? []) : rows.flat();
  const columns = [[]];
  for (const cell of cells) {
    if (cell.char === "│") columns.push([]);
    else columns.at(-1).push(cell);
  }
  const [first, ...others] = columns.map(words);
  if (!others.length) return first;
  // What a tap would score, if anything: beside it, a rival's score would pass for one's own.
  const offered = others.filter((it) => it[0]?.textContent.startsWith("("));
  const shown = offered.length ? offered : others;
  const values = shown.flatMap((it, at) => [at ? " " : "", ...(it.length ? it : ["·"])]);
  return [holding("small", first), holding("div", values)];
}

function picture(rows) {
  const used = rows.filter((row) => row.some(({ char, style }) => char !== " " || style >> 4));
  const grid = new Grid(element("div"), rows[0].length, used.length || 1);
  used.forEach((cells, y) => grid.setRow(y, cells));
  grid.resize(rows[0].length * PICTURE_CELL.width, used.length * PICTURE_CELL.height);
  return grid.box;
}

/** The words among these cells, in their colours, with single spaces. */
function words(cells) {
  const spans = [];
  let gap = "";
  for (const cell of cells) {
    if (!isWord(cell)) {
      gap = spans.length ? " " : "";
    } else if (cell.char !== TAIL) {
      if (spans.at(-1)?.style !== cell.style) spans.push({ style: cell.style, text: "" });
      spans.at(-1).text += gap + cell.char;
      gap = "";
    }
  }
  return spans.map(({ style, text }) => {
    const background = style >> 4 > BLUE ? paper(style) : "";
    const color = ink(style & 15 && !background ? style | 8 : style); // dim ones are too dark here
    return element("span", { textContent: text }, { color, background });
  });
}

function holding(tag, children) {
  const made = element(tag);
  made.append(...children);
  return made;
}
