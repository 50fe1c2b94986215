"""Asking the sysop which player they mean."""

from functools import partial

from doorserver.hall.desk import Desk
from doorserver.model.players import Player
from doorserver.model.sysops import Dossier
from doorserver.names import short
from doorserver.pages.bodies import NamesBody
from doorserver.pages.columns import ACCOUNT, STANDING
from doorserver.pages.page import Page, Prompt
from doorserver.screens.sysop.wording import player_row
from doorserver.screens.widgets.pager import Pager, Tab
from doorserver.screens.widgets.prompt import ask_name
from doorserver.session import Session

_SUGGESTED = 16  # names in each list
_NAME_LIMIT = 90  # characters: the longest alias, with its number and tag


async def which_player(session: Session, desk: Desk, label: str) -> Player | None:
    """None if the sysop backs out. Only a whole name is taken as it is; a part gets a list."""
    on = [it.player for it in await desk.callers(0, _SUGGESTED)]
    lately = await desk.players("", 0, 2 * _SUGGESTED)
    away = [it.player for it in lately if not it.presence][:_SUGGESTED]
    shown = {player.name: player for player in (*on, *away)}  # a name may since have changed hands
    body = NamesBody(tuple(it.name for it in on), tuple(it.name for it in away))
    note = "Type a name, a part of one, or a user number. Enter alone goes back."

    def page() -> Page:
        return Page("Which player?", body, note=note)

    while text := await ask_name(session, page, Prompt(label, _NAME_LIMIT)):
        if player := shown.get(text) or await desk.named(text):
            return player
        if await desk.players(text, 0, 1):
            return await _one_of(session, desk, text)
        note = f"Nobody here is called {short(text, 40)}."
    return None


async def _one_of(session: Session, desk: Desk, text: str) -> Player | None:
    chosen, zone = None, session.hall.config.board.timezone

    async def choose(dossier: Dossier) -> None:
        nonlocal chosen
        chosen = dossier.player
        pager.close()

    found = Tab[Dossier](
        "Found",
        partial(desk.players, text),
        lambda _, dossier: player_row(dossier, zone),
        (ACCOUNT, STANDING),
        choose,
        "choose",
    )
    pager = Pager("Found", [found], short(text, 30))
    await pager.browse(session)
    return chosen
