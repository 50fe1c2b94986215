"""The screens that a monkey can tell apart, the way to each, and a count of those it has met."""

import re
from collections import Counter
from typing import NamedTuple

UTF8, CP437, NARROW, PETSCII, LINES = "UTF-8", "CP437", "narrow", "PETSCII", "lines"
WEB_WIDE, DOCUMENT = WEB = ("web wide", "document")
RENDERINGS = (UTF8, CP437, NARROW, PETSCII, LINES, *WEB)
BOARD = "The Jungle"
ART = f"{BOARD} has bananas"  # all of the sysop's welcome art
# Steps of a route that are not one key.
SOMEBODY, PART_OF_A_NAME = "<somebody>", "<part of a name>"
A_TIME, A_CODE = "<a time>", "<a code>"
PLAY_A_WHILE, PLAY_OUT = "<play a while>", "<play out>"
CALL_BY_A_BOARD, HANG_UP = "<call by a board>", "<hang up>"
SEE_INVITATION, SYSOPS_KEY = "<see invitation>", "%"


class Screen(NamedTuple):
    route: tuple[str, ...] | str  # from the lobby
    never_in: tuple[str, ...] = ()  # the renderings whose callers are not led to it


# By title. The first few have none, or share one, and `named` tells them by their words.
SCREENS = {
    "Title": Screen((HANG_UP,)),
    "Welcome": Screen((CALL_BY_A_BOARD,), never_in=(LINES, *WEB)),
    "Welcome art": Screen((CALL_BY_A_BOARD,), never_in=(PETSCII, LINES, *WEB)),
    "Farewell": Screen("QY", never_in=(LINES,)),
    "Game": Screen("S"),
    "Game over": Screen(("S", PLAY_OUT)),
    "Invitation": Screen(("Y", SEE_INVITATION)),
    "Terms of a challenge": Screen(("C", SOMEBODY)),
    "Lobby": Screen(""),
    "Help": Screen("?"),
    "Fair dice": Screen("S#"),
    "Score sheet": Screen(("S", PLAY_OUT, "Q", "V")),
    "Bots": Screen("B"),
    "Solving": Screen("BRRR\r"),
    "Hot seat": Screen("H"),
    "New table": Screen("N"),
    "Table": Screen("NS\r"),
    "Private table": Screen("F"),
    "Terms": Screen("FC"),
    "New event": Screen("E"),
    "Event": Screen("E\r"),
    "Games night": Screen((*"EW", A_TIME, "\r")),
    "Event card": Screen("EJB\rG"),
    "Podium": Screen((*"EJB\rG", PLAY_OUT)),
    "Standings": Screen((*"EJB\rG", PLAY_OUT, "W")),
    "Challenge": Screen("C"),
    "Drill": Screen("X"),
    "Who": Screen("W"),
    "Find": Screen("WF"),
    "Profile": Screen("W\r"),
    "Leaders": Screen("L"),
    "Daily game": Screen("LD"),
    "My Games": Screen("G"),
    "Review": Screen("G\r"),
    "Replay": Screen("G\r\r"),
    "Regatta": Screen("R"),
    "Regatta race": Screen("R3\r"),
    "Past Regatta": Screen("R5\r"),
    "Options": Screen("O"),
    "Charset": Screen((CALL_BY_A_BOARD, *"OSS"), never_in=(PETSCII, LINES, *WEB)),
    "Sysop": Screen("%"),
    "Callers": Screen("%W"),
    "Player": Screen("%W\r"),
    "Which player?": Screen("%F"),
    "Found": Screen((*"%F", PART_OF_A_NAME)),
    "Bans": Screen("%U"),
    "Wall": Screen("%L"),
    "Merge": Screen((*"%M", SOMEBODY, SOMEBODY)),
    "Scores": Screen((*"%S", SOMEBODY)),
}
_BY_TITLE = {name.lower().rstrip("?"): name for name in SCREENS}
_ALSO_TABS = ("Profile", "Scores")  # in lines, only the detail tells the title from a tab's label
_INVITES = re.compile(r"(Esc|←) later|^Later$|The\s+rules\s+are", re.MULTILINE)
_STANDINGS = re.compile(r"\b\d+ play\b|\d(st|nd|rd|th) of \d")
_UNTITLED = {
    "Welcome": re.compile(r"Welcome aboard, .*!"),
    "Farewell": re.compile(r"Fair winds, .*!"),
    "Welcome art": re.compile(rf"\A\s*{ART}\s*\Z"),
    "Title": re.compile(BOARD),  # which the pictures name too
    "Game over": re.compile(r"^ ?Game over\.", re.MULTILINE),
    "Game": re.compile(r"^ ?(Your turn[.,]|.* to play\.)", re.MULTILINE),  # under a banner
}


def titled(title, detail=""):
    """The screen that has this title, if any has."""
    if re.fullmatch(r"\w+ rules", title):
        return "Game"
    if title.startswith("Challenge "):
        return "Terms of a challenge"
    name = _BY_TITLE.get(title.lower().rstrip("?"))
    return name if detail or name not in _ALSO_TABS else None


def named(by_title, words):
    """The screen that shows these words, given what `titled` made of its title."""
    if by_title == "Game" and _UNTITLED["Game over"].search(words):
        return "Game over"
    if by_title == "Game" and _STANDINGS.search(words):
        return "Event card"
    if by_title in ("Event", "Games night") and re.search(r"wins with|share the win", words):
        return "Podium"
    if by_title == "Challenge" and _INVITES.search(words):
        return "Invitation"
    return by_title or next((name for name, it in _UNTITLED.items() if it.search(words)), None)


class Coverage(Counter):
    """How often each (screen, rendering) has been arrived at."""

    def names(self):
        return {name for name, _ in self if name}

    def unknown(self):
        """The screens that were met, but are not among `SCREENS`."""
        return self.names() - set(SCREENS)

    def missed(self):
        return [
            (name, rendering)
            for name, screen in SCREENS.items()
            for rendering in RENDERINGS
            if not self[name, rendering] and rendering not in screen.never_in
        ]

    def seldom_seen(self, rendering, chance):
        """A screen to go to next, which is most likely one that has been missed so far."""
        names = [name for name, it in SCREENS.items() if rendering not in it.never_in]
        names.remove("Solving")  # it is there only in the first seconds
        weights = [1 / (0.02 + self[name, rendering]) for name in names]
        return SCREENS[chance.choices(names, weights)[0]]

    def table(self):
        rows = [("", *RENDERINGS)]
        for name, screen in SCREENS.items():
            blank = dict.fromkeys(screen.never_in, "-")
            rows.append((name, *(self[name, it] or blank.get(it, 0) for it in RENDERINGS)))
        return "\n".join(f"{name:21}" + "".join(f"{it:>10}" for it in row) for name, *row in rows)
