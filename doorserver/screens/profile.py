"""A player's past games."""

from doorserver.names import short
from doorserver.screens.review import review
from doorserver.screens.widgets.pager import Pager, Tab
from doorserver.screens.widgets.parts import Row
from doorserver.session import Session
from doorserver.store import games
from doorserver.store.games import Summary
from doorserver.term.style import CYAN, GREY, WHITE


async def my_games(session: Session) -> None:
    await profile(session, session.player.id)


async def profile(session: Session, player: int) -> None:
    tab = Tab[Summary](
        "Games",
        lambda start, count: session.hall.db.read(games.of_player, player, start, count),
        _game_row,
        f"{'Date':12}{'Game':9}{'Rules':9}{'Total':>5}  Result",
        lambda game: review(session, game.id),
        "review",
    )
    await Pager("Games", [tab]).browse(session)


def _game_row(_: int, game: Summary) -> Row:
    result = ""
    if game.others:
        name, total, best = min(game.others, key=lambda other: other[2])
        verb = "beat" if game.place < best else "drew with" if game.place == best else "lost to"
        result = f"{verb} {short(name, 18)}, {total}"
    about = f"{game.kind:9}{game.rules:9}"
    return CYAN, f"{game.day:12}", GREY, about, WHITE, f"{game.total:5}  ", GREY, result
