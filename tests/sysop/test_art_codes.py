"""What each kind of art file draws: iCE colours, fonts, pipe codes and Ctrl-A codes."""

from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver.model.players import ASCII, CP437, UTF8
from doorserver.term import art
from doorserver.term.charset import encode
from doorserver.term.frame import line
from doorserver.term.pipe_codes import coloured
from doorserver.term.style import (
    BLACK,
    BLUE,
    BROWN,
    CYAN,
    DARK,
    GREY,
    LIGHT_BLUE,
    LIGHT_CYAN,
    LIGHT_RED,
    RED,
    WHITE,
    YELLOW,
    on,
)
from tests.harness.ansi import unsafe
from tests.harness.art import PICTURES, sauce
from tools.fuzz import parsers

ICE, AMIGA = sauce(ice=True), sauce(font="Amiga Topaz 1+")


def texts(raw):
    return [drawn.text.rstrip() for drawn in parsers.art_lines(raw)]


def first_cell(raw):
    cells, styles = parsers.art_lines(raw)[0]
    return cells[0], styles[0]


def sent(raw, charset):
    return encode(art.load_art(BytesIO(raw), len(raw)).lines[0].cells, charset).rstrip()


@pytest.mark.parametrize(
    ("raw", "char", "style"),
    [
        (b"\x1b[5;40m " + ICE, "█", DARK),
        (b"\x1b[5;44;31m\xdf" + ICE, "▄", LIGHT_BLUE | on(RED)),
        (b"\x1b[5;44;31m\xb0" + ICE, "▓", LIGHT_BLUE | on(RED)),
        (b"\x1b[5;44;1;31m\xb0" + ICE, "▓", LIGHT_BLUE | on(RED)),
        (b"\x1b[5;44;1;31m\xb2" + ICE, "▓", LIGHT_RED | on(BLUE)),
        (b"\x1b[5;43;1;31m\xdf" + ICE, "▄", YELLOW | on(RED)),
        (b"\x1b[5;44;1;37mx" + ICE, "x", WHITE | on(BLUE)),
        (b"\x1b[5;40;30mx" + ICE, "x", DARK),
        (b"\x1b[5;44;25m " + ICE, " ", GREY | on(BLUE)),
        (b"\x1b[5;44m " + sauce(), " ", GREY | on(BLUE)),
        (b"\x1b[?33h\x1b[5;44m ", "█", LIGHT_BLUE | on(BLUE)),
        (b"\x1b[104m ", "█", LIGHT_BLUE | on(BLUE)),
        (b"\x1b[48;5;12m ", "█", LIGHT_BLUE | on(BLUE)),
        (b"\x1b[0;250;250;90t ", "█", YELLOW | on(BROWN)),
        (b"|25 ", "█", LIGHT_BLUE | on(BLUE)),
        (b"\x01E\x014 ", "█", LIGHT_BLUE | on(BLUE)),
    ],
)
def test_bright_paper_is_drawn_as_ink_where_that_is_nearer(raw, char, style):
    assert first_cell(raw) == (char, style)


def test_words_on_bright_paper_stay_one_phrase_and_ascii_keeps_the_artists_shapes():
    raw = b"\x1b[5;44;30m  Game night \xdb\xdf\xb0" + ICE
    assert texts(raw) == ["██Game night██▄▓"]
    assert sent(raw, ASCII) == b'  Game night #".'


@pytest.mark.parametrize(
    ("code", "painted"),
    [
        (b"K", range(3, 79)),
        (b"1K", range(4)),
        (b"2K", range(79)),
        (b"2X", range(3, 5)),
        (b"J", range(3, 79)),
        (b"2J\x1b[0;30m.", range(1, 79)),
    ],
)
def test_erasing_leaves_the_current_paper(code, painted):
    (drawn,) = parsers.art_lines(b"abc\x1b[44m\x1b[" + code)
    assert [x for x, style in enumerate(drawn.styles) if style >> 4 == BLUE] == list(painted)


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (b"_/\xaf\\_" + AMIGA, "_/¯\\_"),
        (b"\xc6\xb8" + AMIGA, "Æ¸"),
        (b"\x0ca\xadb\x85c\x7f" + AMIGA, "a-b c▒"),
        (b"\x1b[0;40 D\xaf", "¯"),
        ("¯".encode("utf-8-sig") + AMIGA, "¯"),
        (b"\xaf" + sauce(), "»"),
        ("Море█".encode("cp866") + sauce(font="IBM VGA50 866"), "Море█"),
    ],
)
def test_the_font_tells_what_the_bytes_stand_for(raw, text):
    assert texts(raw) == [text]


@pytest.mark.parametrize("charset", [CP437, ASCII])
def test_every_character_of_a_pc_or_an_amiga_has_a_look_alike(charset):
    high = bytes(range(128, 255)).decode(CP437) + bytes(range(161, 256)).decode("latin-1")
    chars = {*high, *PICTURES.values()} - {"¿", "\xad"}
    assert [char for char in chars if encode(char, charset) in b"? "] == []


def test_a_control_byte_is_a_picture_which_cp437_gets_as_a_byte_only_if_that_is_harmless():
    raw = bytes(code for code in (*range(1, 32), 127) if code not in b"\t\n\r\x1a\x1b")
    assert sent(raw, UTF8).decode() == "☺☻♥♦♣♠•◘♂♀♫☼►◄↕‼¶§▬↨↑↓∟↔▲▼⌂"
    assert sent(raw, ASCII) == b"oo****.oood*><|!PSo|^vL-^v^"
    assert sent(raw, CP437) == (
        b"\x02\x02\x04\x04\x06\x06\xf9\xfeood*\x10<\x12!\x14\x15\xfe\x17^v\x1c\x1d\x1e\x1f^"
    )


@pytest.mark.parametrize("charset", [UTF8, CP437, ASCII])
def test_no_text_but_art_can_become_a_control_byte(charset):
    everything = "".join(map(chr, range(0x10000)))
    assert unsafe(encode(line(everything).cells, charset)) == []


@pytest.mark.parametrize(
    ("raw", "lines", "style"),
    [
        (b"|11Hello", ["Hello"], LIGHT_CYAN),
        (b"|15|17 a|CRb |PI |UH|PA", [" a", "b | |UH"], WHITE | on(BLUE)),
        (b"gone|CL|04a|[X05b|[Y02|[D02c", ["a   b", "   c"], RED),
        (b"|08| |15Menu |08|", ["| Menu |"], DARK),
        (b"|14 _\r\n| |\r\n|_|", [" _", "| |", "|_|"], YELLOW),
        (b"\x1b[44m|14a", ["a"], YELLOW | on(BLUE)),
        (b"\x01h\x01cHello", ["Hello"], LIGHT_CYAN),
        (b"gone\x0c\x01R\x014a\x01\x82b\x01A\x01/c\x01Zgone", ["a   b☺", "c"], RED | on(BLUE)),
        (b"\x01C\x01+\x01H\x01R\x01-a\x01P", ["a"], CYAN),
        (b"\x01H\x011\x01-a", ["a"], GREY),
        (b"\x01N\x1b[31ma\x01Hb", ["ab"], RED),
        (b"\x01Wa\x01(for the sysop\x01)b", ["ab"], GREY),
    ],
)
def test_a_boards_own_codes_are_obeyed(raw, lines, style):
    assert (texts(raw), first_cell(raw)[1]) == (lines, style)


@pytest.mark.parametrize(
    "text",
    [
        "|01|02|03|",
        "+--+--+\n|10|11|\n+--+--+",
        "|10 nodes|\n|24 hours|",
        " |\\\n |12\\\n |___\\",
        "|2031 regatta",
        "|CREW",
    ],
)
def test_bars_beside_digits_in_a_drawing_are_left_alone(text):
    assert texts(text.encode()) == text.split("\n")


@pytest.mark.parametrize(
    ("raw", "text"),
    [(b"\x1b[33m\x01Hello\x01\xdb", "☺Hello☺█"), (b"\x01 Hi \x01 \x01Bye", "☺ Hi ☺ ☺Bye")],
)
def test_a_smiling_face_is_no_ctrl_a_code(raw, text):
    assert texts(raw) == [text]


def test_the_message_of_the_day_takes_bright_paper_and_new_lines():
    first, second = coloured("|CL|25|01a|PI|CR|16|00|20b", 77)
    assert first == ("a|", bytes([LIGHT_BLUE | on(BLUE)]) * 2)
    assert second == ("b", bytes([BLACK | on(RED)]))


PIECES = [
    *rb"| |25 |CL |[X99 |[K [ 5;44m 2J 1K X ?7l ?33h 79C 1;2;3;4t 48;5; E L Z + - ( a".split(),
    *(bytes([code]) for code in b" \0\x01\x03\x0c\x0e\r\n\x1b\x7f\x9b\xad\xb0\xdf\xff"),
    *(b"\x1b[", b"\xef\xbb\xbf", "漢\ue000".encode()),
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=60),
    st.sampled_from([b"", ICE, AMIGA, sauce(1), sauce(200), sauce(font="IBM VGA 869")]),
)
def test_any_mixture_of_codes_gives_whole_harmless_lines(pieces, record):
    parsers.art(b"".join(pieces) + record)
