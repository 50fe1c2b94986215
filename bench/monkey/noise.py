"""What a monkey types when it is not trying."""

import re
from string import ascii_letters, digits, punctuation

_SPECIAL_KEYS = (
    *"\r\r\r\r\t\t  \b\x7f\x1b\x15\x17\n\0",
    *(f"\x1b[{it}" for it in (*"AABBCDHF", "5~", "6~", "3~", "11~")),
)
_ODD = (
    *("é", "漢字" * 9, "🎲", "a\u0301\u0301", "\u202eleft", "\u200b", "ß", "İ", "²", "٣", "½"),
    *("|04red", "<b>", "%s", "{0}", "'; --", "%", "_", "\\", '"', "@everyone", "#1", "-1", "0"),
    *("Your turn", "Game over", "Guest 1", "sysop", "Bosun [bot]", "p1 [HBR]", "127.0.0.1"),
    *("9" * 30, "W" * 20, "x" * 300, " ", "\x1b[2J", "\x1b[5;5R", "\x1b[<0;999;999M", "\x1b["),
)
_COMMANDS = re.findall(
    r"\w+",
    """roll keep hold score card totals dice hint hash seed say talk again help answer accept yes no
    open join watch review profile go start next previous back resign claim hurry badges news log
    none all ones twos sixes full straight chance kind 1 2 3 555 12345 66 7""",
)
_SIZES = (
    *((80, 24), (79, 24), (80, 23), (132, 50), (40, 22), (40, 25), (41, 23), (53, 22), (64, 40)),
    *((78, 60), (39, 24), (40, 21), (20, 10), (10, 3), (0, 0), (1, 1), (2000, 1000), (65535, 255)),
)
_OFFERED = re.compile(r"(?:^ ?|  |, )([A-PR-Y\d?%#]) \w", re.MULTILINE)  # Q and Z end too much


def key(chance):
    if chance.random() < 0.01:
        return chance.choice("\x03\x12" + "".join(map(chr, range(32))))
    return chance.choice(chance.choice((_SPECIAL_KEYS, ascii_letters, digits, punctuation)))


def offered_key(chance, words):
    """One that the screen names, or one of those by which a list is walked."""
    return chance.choice([*_OFFERED.findall(words), *"\r\r\r1234567", "\x1b[B", "\x1b[C"])


def phrase(chance, words):
    """Of the game's commands, the screen's own words, and text that is hard to show."""
    on_show = re.findall(r"\w+", words) or _COMMANDS
    sources = chance.choices(
        (_COMMANDS, on_show, _ODD), (3, 2, 2), k=chance.choice((1, 1, 2, 2, 4))
    )
    return " ".join(map(chance.choice, sources))


def paste(chance, words):
    text = "\r".join(phrase(chance, words) for _ in range(chance.randint(1, 3)))
    return f"\x1b[200~{text}\x1b[201~" if chance.random() < 0.7 else text


def size(chance):
    return chance.choice(_SIZES)
