"""The keys of the sysop's menu. A player's page has the same ones, for that player."""

from collections.abc import Iterable

from attrs import evolve

from doorserver.pages.bodies import Definition, MenuBody, Option
from doorserver.pages.keys import GO_BACK, Key, Keys, key
from doorserver.pages.page import Page

WHO = key("W", "who is on", help="List the callers")
FIND = key("F", "find", help="Look a player up", takes_text=True)
KICK = key("K", "kick", help="End a call", takes_text=True)
BAN = key("B", "ban", help="Keep a player out", takes_text=True)
UNBAN = key("U", "unban", help="Lift a ban")
RENAME = key("R", "rename", help="Change a name", takes_text=True)
MERGE = key("M", "merge", help="Make one player of two", takes_text=True)
PASSWORD = key("P", "password", help="Reset a password", takes_text=True)
SCORES = key("S", "scores", help="Remove a high score", takes_text=True)
WALL = key("L", "wall", help="Remove a line of talk")
SAY = key("T", "say", help="Tell every caller", takes_text=True)
BACK_UP = key("C", "back up", help="Copy the database")

OF_ANOTHER_BOARD = (WHO, FIND, KICK, BAN)
EVERY = (*OF_ANOTHER_BOARD, UNBAN, RENAME, MERGE, PASSWORD, SCORES, WALL, SAY, BACK_UP)


def menu_page(title: str, offered: Iterable[Key], facts: Iterable[Definition] = ()) -> Page:
    choices = tuple(Option(evolve(it, help=""), it.help) for it in offered)
    keys = Keys.of(GO_BACK, others=(it.key for it in choices))
    return Page(title, MenuBody(choices, tuple(facts)), keys)
