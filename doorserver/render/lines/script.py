"""All that a page has to say, the most needed first."""

from typing import assert_never

from doorserver.pages.bodies import (
    ArtBody,
    FormBody,
    MenuBody,
    MessageBody,
    NamesBody,
    SeatsBody,
    TitleBody,
)
from doorserver.pages.lists import ListBody
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Body, Notices, Page
from doorserver.pages.pictures import PictureBody
from doorserver.pages.results import ReviewBody, SheetBody
from doorserver.pages.table import GameOver, Play, TableBody
from doorserver.render.lines import bodies, lists, lobby, results, table
from doorserver.render.lines.said import Said, Script, key_bar, sentence
from doorserver.term.style import LIGHT_CYAN, YELLOW


def script(page: Page, notices: Notices, before: Body | None, old_note: str) -> Script:
    """`before` is this screen's body as it was last spoken, unless the caller has just come.

    One who comes back to a page is spared the note that they heard there.
    """
    body = page.body
    at_a_game = isinstance(body, TableBody) and isinstance(body.beside, Play | GameOver)
    heading = (
        f"{sentence(page.title)} {'' if at_a_game else sentence(page.detail.replace('   ', ', '))}"
    )
    yield Said(heading, LIGHT_CYAN)
    if not isinstance(body, TableBody):
        yield Said(page.status)
    yield from _body(page, before)
    yield Said(page.note, YELLOW, heard=before is None and page.note == old_note)
    if isinstance(body, LobbyBody):
        yield Said(sentence(notices.time_left), background=True)
    elif notices.seat_held:
        yield Said("Your seat is held.", background=True)
    if not (at_a_game or page.prompt or page.question):
        yield Said(key_bar(page.keys))
    yield Said(notices.banner + (" Or type answer." if notices.banner_invites else ""), YELLOW)
    if page.question:
        yield Said(f"{page.question.text} {key_bar(page.question.keys)}", YELLOW)


def _body(page: Page, before: Body | None) -> Script:
    match body := page.body:
        case TableBody():
            return table.table(page, body, before if isinstance(before, TableBody) else None)
        case ListBody():
            return lists.list_page(body, before if isinstance(before, ListBody) else None)
        case LobbyBody():
            return lobby.lobby(body)
        case TitleBody():
            return bodies.title(body)
        case FormBody():
            return bodies.form(body)
        case MenuBody():
            return bodies.menu(body)
        case SeatsBody():
            return bodies.seats(body)
        case NamesBody():
            return bodies.names(body)
        case MessageBody():
            return bodies.message(body)
        case ReviewBody():
            return results.review(body)
        case SheetBody():
            return results.sheet(body)
        case ArtBody() | PictureBody() | None:
            return iter(())
        case _:
            assert_never(body)
