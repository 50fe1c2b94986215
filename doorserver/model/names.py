"""Handles: when two are the same, which may be chosen, and how one is shortened."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from os.path import commonprefix

from doorserver.errors import Refused
from doorserver.text import clean, cut, width, without_marks

HANDLE_LIMIT = 30  # characters
DELETED_NAME = "[deleted]"  # takes a deleted player's place in their games

# Cyrillic and Greek letters that are drawn as Latin ones are. Stored keys depend on this table.
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕԁαβεζηικμνορτυχ",
    "abekmhopctyxijsdabezhikmnoptyx",
)
# Marks that one keyboard types straight and another curly. Stored keys depend on this one too.
_STRAIGHTENED = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′´`", "'") | dict.fromkeys("‐‑‒–−", "-") | {"—": "--"}
) | str.maketrans("", "", '"“”„‟')
_KNOWN_BY = 6  # cells of a name, with the mark that ends a cut one
_TAG = re.compile(r" \[[^ ]{1,8}\]\Z")
# A label, such as "Sysop:" or "Password:", or the start of an order to a MUD client.
_PASSES_FOR_THE_GAME = re.compile(r"[^\W\d]:|\A(!!|#\$)")


def fold(name: str) -> str:
    """What is left of a name without its case, its spaces, its quotes and anything invisible."""
    return spelling(name.translate(_STRAIGHTENED)).translate(_STRAIGHTENED)


def spelling(name: str) -> str:
    """As `fold`, but with its punctuation as it was typed.

    Names that differ only in combining marks are one name, as a terminal shows them alike.
    """
    plain = unicodedata.normalize("NFKC", without_marks(name)).casefold()
    return without_marks(plain).replace(" ", "").translate(_LOOK_ALIKES)


def alias_key(alias: str) -> str:
    """A board's alias without its letter case. "Dark Star" and "DarkStar" can be two people."""
    return unicodedata.normalize("NFC", alias.strip()).casefold()


def guarded(name: str) -> str:
    """Quote a name, if a sentence that begins with it could be taken for the game's own words."""
    is_quoted = name.startswith('"') and name.endswith('"')
    return f'"{name}"' if _PASSES_FOR_THE_GAME.search(spelling(name)) and not is_quoted else name


def checked(handle: str) -> str:
    """The handle as it will be kept. Raises Refused, with the reason, if it cannot be had."""
    handle = clean(handle)
    if not fold(handle):
        raise Refused("A handle needs at least one visible character.")
    if len(handle.removeprefix('"').removesuffix('"')) > HANDLE_LIMIT:
        raise Refused(f"A handle has at most {HANDLE_LIMIT} characters.")
    if is_reserved(handle):
        raise Refused("Guest numbers, and names that end in a [tag], are given out by the board.")
    return guarded(handle)


def is_reserved(handle: str) -> bool:
    """Whether it could pass for a guest, a bot or a caller from another board."""
    return bool(re.fullmatch(r"guest\d*|.*\[\w{1,8}\]", fold(handle)))


def tagged(name: str, tag: str) -> str:
    return f"{name} [{tag}]"


def shown_as(handle: str, realm: str, *, bare: bool) -> Iterator[str]:
    """The names that a board's caller may be given, the best first. A `bare` one has no tag."""
    handle = guarded(handle)
    if bare and not is_reserved(handle):
        yield handle
    yield tagged(handle, realm)
    for number in itertools.count(2):
        yield tagged(f"{handle} {number}", realm)


def short(name: str, cells: int) -> str:
    """The name in at most `cells`. Its tag stays while that leaves enough to know it by."""
    if width(name) <= cells:
        return name
    if (tag := _TAG.search(name)) and (room := cells - len(tag[0]) + 1) >= min(
        _KNOWN_BY, tag.start()
    ):
        return _marked(name[: tag.start()], room) + tag[0][1:]
    return _marked(name, cells)


def column(name: str, cells: int) -> str:
    """A name that fills exactly `cells`."""
    name = short(name, cells)
    return name + " " * (cells - width(name))


def several(names: Sequence[str], cells: int) -> str:
    """List as many names as can be recognised in `cells`, and count the rest."""
    for count in range(len(names), 0, -1):
        rest = f" +{len(names) - count}" if names[count:] else ""
        for each in range(cells, _KNOWN_BY + 1, -1):
            listed = ", ".join(short_apart(names[:count], each)) + rest
            if width(listed) <= cells:
                return listed
    return short(names[0], cells - len(rest)) + rest


def headings(names: Sequence[str], cells: int) -> tuple[list[str], bool]:
    """The headings of a card's columns, and whether they are numbered for being too alike."""
    starts = [_start(name, cells) for name in names]
    initials = [name[: min(3, cells - 1)].casefold() for name in names]
    if starts == list(names) or len(set(initials)) == len(names):
        return starts, False
    gap = " " if cells > _KNOWN_BY else ""
    numbered = (f"{seat}{gap}{name}" for seat, name in enumerate(names, 1))
    return [_start(name, cells) for name in numbered], True


def short_apart(names: Sequence[str], cells: int) -> list[str]:
    """Shorten names. Those that would become the same end with the part in which they differ."""
    shortened = [short(name, cells) for name in names]
    if len(set(shortened)) == len(shortened):
        return shortened
    apart = list(shortened)
    for place, name in enumerate(names):
        alike = [other for at, other in enumerate(names) if shortened[at] == shortened[place]]
        if len(alike) > 1:
            shared = len(commonprefix(alike))  # noqa: RUF071 (these are names, not paths)
            word = name.rfind(" ", 0, shared) + 1
            ends = (name[word:], name[max(word, shared - 1) :], name[shared:])
            end = cut(next((end for end in ends if width(end) <= cells - 2), ends[-1]), cells - 2)
            apart[place] = f"{cut(name, cells - 1 - width(end))}~{end}"
    return [
        cut(name, cells - 2) + f" {place}" if apart.count(name) > 1 else name
        for place, name in enumerate(apart, 1)
    ]


def _start(name: str, cells: int) -> str:
    return name if width(name) <= cells else cut(_TAG.sub("", name), cells).rstrip()


def _marked(name: str, cells: int) -> str:
    if width(name) <= cells:
        return name
    return cut(name, cells - 1) + ("~" if cells > 0 else "")
