"""Draws a terminal emulator's screen as a picture, in a PC's colours."""

from PIL import Image, ImageColor, ImageDraw, ImageFont

FONT = "DejaVuSansMono.ttf"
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
    "└": [(4, 0, 6, 5.5), (4, 4.5, 10, 5.5)],
    "┘": [(4, 0, 6, 5.5), (0, 4.5, 6, 5.5)],
    "┼": [(0, 4.5, 10, 5.5), (4, 0, 6, 10)],
}
_SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}


def picture(screen):
    font = ImageFont.truetype(FONT, 16)
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], x * CELL_WIDTH, y * CELL_HEIGHT
            ink = _PALETTE[_number(cell.fg, 7) + (8 if cell.bold else 0)]
            paper = _PALETTE[_number(cell.bg, 0)]
            _fill(draw, left, top, (0, 0, 10, 10), _mixed(paper, ink, _SHADES.get(cell.data, 0)))
            for shape in _SHAPES.get(cell.data, ()):
                _fill(draw, left, top, shape, ink)
            if cell.data not in _SHAPES and cell.data not in _SHADES:
                draw.text((left, top), cell.data, ink, font)
    return image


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
