"""Art through the real server, beside the picture that ansilove draws of it.

What the caller was sent is drawn by ansilove too, so that cells can be compared pixel by pixel.
"""

import subprocess
from collections import Counter

import pytest
from PIL import Image, ImageChops, ImageStat

from doorserver.term.frame import COLUMNS
from tests.harness.art import PICTURES, PcEmulator, sauce
from tests.harness.process import program

WIDTH, HEIGHT = 8, 16  # of a cell, in pixels
SHADE_NOISE = 8  # of 255: a shade's inverse has the same mix of colours, but other dots
PC_COLOURS = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
SCREEN_CODES = b"\t\n\r\x1a\x1b"


def pen(ink, paper):
    """In ANSI's order, with 8 added for bright."""
    codes = [0, 30 + ink % 8, 40 + paper % 8]
    if ink >= 8:
        codes.append(1)
    if paper >= 8:
        codes.append(5)
    return b"\x1b[%sm" % ";".join(map(str, codes)).encode()


def every_pair(shapes, inks=range(16), papers=range(16)):
    rows = (b"".join(pen(ink, paper) + shapes.encode("cp437") for ink in inks) for paper in papers)
    return b"\r\n".join(rows)


def every_byte(codes):
    drawn = bytes(code for code in codes if code not in SCREEN_CODES)
    return b"\r\n".join(drawn[at : at + 32] for at in range(0, len(drawn), 32))


ICE, AMIGA = sauce(ice=True), sauce(font="Amiga Topaz 2+")
MOVES = b"gone\x1b[2J\x1b[1;36mone\x1b[s\x1b[4;9H\x1b[7mtwo\x1b[0m\x1b[u\x1b[3C3\x1b[B\x1b[5D4\r\n"
# The art, and how many of its cells, black ones apart, are the same, near or different.
ART = {
    "blink without iCE": (every_pair(" ▀▒a") + sauce(), (986, 0, 0)),
    "spaces and blocks": (every_pair(" █") + ICE, (480, 0, 0)),
    "halves with a dim colour": (every_pair("▀▄▌▐", inks=range(8)) + ICE, (508, 0, 0)),
    "shades with a dim colour": (every_pair("░▒▓", inks=range(8)) + ICE, (189, 192, 0)),
    "two bright colours": (every_pair("▀▌░▓", range(8, 16), range(8, 16)) + ICE, (0, 0, 256)),
    "letters on bright paper": (every_pair("a", papers=range(8, 16)) + ICE, (0, 0, 128)),
    "every CP437 byte": (every_byte(range(1, 256)) + sauce(), (248, 0, 0)),
    "every Amiga letter": (every_byte([*range(33, 127), *range(161, 256)]) + AMIGA, (189, 0, 0)),
    "moves": (MOVES + sauce(), (8, 0, 0)),
    "full rows": (b"=" * 80 + b"\r\n\x1b[Aup" + b"-" * 78 + b"\r\nend" + sauce(), (161, 0, 0)),
}


def drawn_by_ansilove(path):
    picture = path.with_suffix(".png")
    command = [program("ansilove"), "-q", "-S", "-o", picture, path]
    subprocess.run(command, check=True, capture_output=True)
    return Image.open(picture).convert("RGB")


def as_file(screen, rows, amiga):
    """The top of an emulator's screen, as art with no bright paper."""
    codes = {picture: code.encode() for code, picture in PICTURES.items()}
    out = b""
    for y in range(rows):
        for cell in (screen.buffer[y][x] for x in range(COLUMNS)):
            ink, paper = PC_COLOURS.index(cell.fg.replace("default", "white")), cell.bg
            out += pen(ink + 8 * cell.bold, PC_COLOURS.index(paper.replace("default", "black")))
            if amiga:
                out += cell.data.encode("latin-1")
            else:
                out += codes.get(cell.data) or cell.data.encode("cp437")
        out += b"\r\n"
    return out + (AMIGA if amiga else sauce())


def compared(theirs, ours):
    """Counts of cells that are the same, the same from afar, and different. Black is left out."""
    counts = Counter()
    for top in range(0, theirs.height, HEIGHT):
        for left in range(0, COLUMNS * WIDTH, WIDTH):
            one, other = (it.crop((left, top, left + WIDTH, top + HEIGHT)) for it in (theirs, ours))
            means = zip(ImageStat.Stat(one).mean, ImageStat.Stat(other).mean, strict=True)
            if ImageChops.difference(one, other).getbbox():
                counts["near" if all(abs(a - b) <= SHADE_NOISE for a, b in means) else "off"] += 1
            elif one.getbbox():
                counts["same"] += 1
    return counts["same"], counts["near"], counts["off"]


@pytest.mark.parametrize("name", ART)
async def test_a_caller_sees_what_ansilove_draws_if_eight_papers_allow(board, tmp_path, name):
    raw, expected = ART[name]
    (art := tmp_path / "art.ans").write_bytes(raw)
    theirs = drawn_by_ansilove(art)
    board.configure(board={"welcome": art})
    caller = await board.dial(emulator=PcEmulator)
    await caller.see("Handle:")
    seen = as_file(caller.screen, theirs.height // HEIGHT, raw.endswith(AMIGA))
    (copy := tmp_path / "seen.ans").write_bytes(seen)
    assert compared(theirs, drawn_by_ansilove(copy)) == expected
