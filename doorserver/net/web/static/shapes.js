// Blocks and box lines, drawn as rectangles on whole pixels. A font would leave gaps between them.

// Left, top, right and bottom in the cell, and how solid.
const BLOCKS = {
  "█": [0, 0, 1, 1, 1],
  "▀": [0, 0, 1, 0.5, 1],
  "▄": [0, 0.5, 1, 1, 1],
  "▌": [0, 0, 0.5, 1, 1],
  "▐": [0.5, 0, 1, 1, 1],
  "■": [0.05, 0.28, 0.95, 0.72, 1],
  "░": [0, 0, 1, 1, 0.25],
  "▒": [0, 0, 1, 1, 0.5],
  "▓": [0, 0, 1, 1, 0.75],
};

// The arms that go left, up, right and down: 1 is a single line, and 2 a double one.
const ARMS = Object.fromEntries(
  `─1010 │0101 ┌0011 ┐1001 └0110 ┘1100 ├0111 ┤1101 ┬1011 ┴1110 ┼1111
   ═2020 ║0202 ╔0022 ╗2002 ╚0220 ╝2200 ╠0222 ╣2202 ╦2022 ╩2220 ╬2222
   ╒0021 ╕2001 ╘0120 ╛2100 ╞0121 ╡2101 ╤2021 ╧2120 ╪2121
   ╓0012 ╖1002 ╙0210 ╜1200 ╟0212 ╢1202 ╥1012 ╨1210 ╫1212`
    .split(/\s+/)
    .map((entry) => [entry[0], [...entry.slice(1)].map(Number)]),
);

export const isShape = (char) => char in BLOCKS || char in ARMS;

/** `cell` is left, top, right and bottom in whole pixels, and `thick` a line's width. */
export function drawShape(pen, char, cell, thick, ink, paper) {
  const [left, top, right, bottom] = cell;
  const fill = (colour, x0, y0, x1, y1) => {
    pen.fillStyle = colour;
    pen.fillRect(x0, y0, x1 - x0, y1 - y0);
  };
  const across = (part) => Math.round(left + part * (right - left));
  const down = (part) => Math.round(top + part * (bottom - top));
  if (char in BLOCKS) {
    const [x0, y0, x1, y1, solid] = BLOCKS[char];
    pen.globalAlpha = solid;
    fill(ink, across(x0), down(y0), across(x1), down(y1));
    pen.globalAlpha = 1;
    return;
  }
  const x = across(0.5) - Math.ceil(thick / 2);
  const y = down(0.5) - Math.ceil(thick / 2);
  const arms = (weight, colour, spread) => {
    const [x0, y0, x1, y1] = [x - spread, y - spread, x + thick + spread, y + thick + spread];
    const [west, north, east, south] = ARMS[char].map((arm) => arm === weight);
    if (west) fill(colour, left, y0, x1, y1);
    if (north) fill(colour, x0, top, x1, y1);
    if (east) fill(colour, x0, y0, right, y1);
    if (south) fill(colour, x0, y0, x1, bottom);
  };
  // A double line is a broad one, hollowed out.
  arms(2, ink, thick);
  arms(2, paper, 0);
  arms(1, ink, 0);
}
