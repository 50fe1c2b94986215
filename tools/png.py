"""Draws a terminal emulator's screen as a picture, in a PC's colours or a Commodore's."""

from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

FONT, BOLD_FONT = "DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"
CELL_WIDTH, CELL_HEIGHT = 10, 20
_NAMES = ("black", "blue", "green", "cyan", "red", "magenta", "brown", "white")
_PALETTE = (
    *("#000000", "#0000aa", "#00aa00", "#00aaaa", "#aa0000", "#aa00aa", "#aa5500", "#aaaaaa"),
    *("#555555", "#5555ff", "#55ff55", "#55ffff", "#ff5555", "#ff55ff", "#ffff55", "#ffffff"),
)
# Drawn rather than typeset, so that neighbours join: left, top, right and bottom, in tenths.
_SHAPES = {
    "█": [(0, 0, 10, 10)],
    "▀": [(0, 0, 10, 5)],
    "▄": [(0, 5, 10, 10)],
    "▌": [(0, 0, 5, 10)],
    "▐": [(5, 0, 10, 10)],
    "■": [(1, 3, 9, 7)],
    "─": [(0, 4.5, 10, 5.5)],
    "│": [(4, 0, 6, 10)],
    "┼": [(0, 4.5, 10, 5.5), (4, 0, 6, 10)],
}
_SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}

COMMODORE_CELL = 16
_COMMODORE_PALETTE = {
    "black": "#000000",
    "white": "#ffffff",
    "red": "#813338",
    "cyan": "#75cec8",
    "purple": "#8e3c97",
    "green": "#56ac4d",
    "blue": "#2e2c9b",
    "yellow": "#edf171",
    "orange": "#8e5029",
    "brown": "#553800",
    "light red": "#c46c71",
    "dark grey": "#4a4a4a",
    "grey": "#7b7b7b",
    "light green": "#a9ff9f",
    "light blue": "#706deb",
    "light grey": "#b2b2b2",
}
# Left, top, right and bottom, in the eight pixels of a cell.
_NORTH, _SOUTH, _WEST, _EAST = (3, 0, 5, 5), (3, 3, 5, 8), (0, 3, 5, 5), (3, 3, 8, 5)
_COMMODORE_SHAPES = {
    "─": [_WEST, _EAST],
    "│": [_NORTH, _SOUTH],
    "┼": [_NORTH, _SOUTH, _WEST, _EAST],
    "┌": [_SOUTH, _EAST],
    "┐": [_SOUTH, _WEST],
    "└": [_NORTH, _EAST],
    "┘": [_NORTH, _WEST],
    "├": [_NORTH, _SOUTH, _EAST],
    "┤": [_NORTH, _SOUTH, _WEST],
    "┬": [_WEST, _EAST, _SOUTH],
    "┴": [_WEST, _EAST, _NORTH],
    "▌": [(0, 0, 4, 8)],
    "▄": [(0, 4, 8, 8)],
    "▔": [(0, 0, 8, 1)],
    "▁": [(0, 7, 8, 8)],
    "▘": [(0, 0, 4, 4)],
    "▝": [(4, 0, 8, 4)],
    "▖": [(0, 4, 4, 8)],
    "▗": [(4, 4, 8, 8)],
    "▚": [(0, 0, 4, 4), (4, 4, 8, 8)],
    "▒": [(x, y, x + 2, y + 2) for y in range(0, 8, 2) for x in range(y % 4, 8, 4)],
}


def picture(screen):
    font = ImageFont.truetype(FONT, 16)
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], x * CELL_WIDTH, y * CELL_HEIGHT
            ink = _PALETTE[_number(cell.fg, 7) + 8 * cell.bold]
            paper = _PALETTE[_number(cell.bg, 0)]
            _fill(draw, left, top, (0, 0, 10, 10), _mixed(paper, ink, _SHADES.get(cell.data, 0)))
            for shape in _SHAPES.get(cell.data, ()):
                _fill(draw, left, top, shape, ink)
            if cell.data not in _SHAPES and cell.data not in _SHADES:
                draw.text((left, top), cell.data, ink, font)
    return image


def commodore_picture(screen):
    """Of the tests' `Commodore`, whose cells are square."""
    side = COMMODORE_CELL
    image = Image.new("RGB", (screen.columns * side, screen.lines * side))
    for y, row in enumerate(screen.spots):
        for x, (char, ink, reverse) in enumerate(row):
            if ink:
                mask = ImageOps.invert(_mask(char)) if reverse else _mask(char)
                image.paste(_COMMODORE_PALETTE[ink], (x * side, y * side), mask)
    return image


@cache
def _mask(char):
    side = COMMODORE_CELL
    if char not in _COMMODORE_SHAPES:
        mask = Image.new("L", (12, 21))
        ImageDraw.Draw(mask).text((0, -2), char, 255, ImageFont.truetype(BOLD_FONT, 20))
        return mask.resize((side, side))
    mask = Image.new("L", (8, 8))
    for box in _COMMODORE_SHAPES[char]:
        mask.paste(255, box)
    return mask.resize((side, side), Image.Resampling.NEAREST)


def _number(name, default):
    return _NAMES.index(name) if name in _NAMES else default


def _mixed(paper, ink, share):
    pairs = zip(ImageColor.getrgb(paper), ImageColor.getrgb(ink), strict=True)
    return tuple(round(under + (over - under) * share) for under, over in pairs)


def _fill(draw, left, top, tenths, colour):
    x0, y0, x1, y1 = tenths
    across, down = CELL_WIDTH / 10, CELL_HEIGHT / 10
    corners = (left + x0 * across, top + y0 * down, left + x1 * across - 1, top + y1 * down - 1)
    draw.rectangle(corners, colour)
