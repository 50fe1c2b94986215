"""How a caller has done in one race against the fleet, and where that leaves them in the month."""

from collections.abc import Sequence

from doorserver.hall.records.regatta import Regatta
from doorserver.model.regatta import Finisher, month_of, name_of_month
from doorserver.pages.blocks import Blocks, Item, Paragraph, Rows
from doorserver.screens.records import regatta_words as words
from doorserver.screens.records.sharing import shared_result
from doorserver.session import Session
from doorserver.text import counted

_NEIGHBOURS = 4  # in the standings, the caller among them
_NO_RESULT = "You have no result in this race."
_SECRET = "The bots' scores show when you have finished it, or the day is over."


async def race_report(session: Session, day: str) -> list[Item]:
    regatta, viewer = session.hall.records.regatta, session.player.id
    await regatta.catch_up(viewer)
    mine, fleet = await regatta.result(day, viewer), await regatta.fleet(day, viewer)
    if mine is None:
        return [Paragraph(_NO_RESULT), _table(fleet, viewer) if fleet else Paragraph(_SECRET)]
    if not mine.place:
        return [Paragraph(f"You finished with {mine.score}. The race is still being scored.")]
    leader = await regatta.race(day, viewer, 0, 1)
    return [
        Paragraph(
            f"You are {words.finish_words(mine)}, for {counted(mine.points, 'point')}."
            f" {_against_the_fleet(mine, fleet)}"
        ),
        await shared_result(session, mine),
        _table([*leader, mine, *fleet], viewer),
        *await _in_the_month(regatta, month_of(day), viewer),
    ]


def _against_the_fleet(mine: Finisher, fleet: Sequence[Finisher]) -> str:
    beaten = sum(it.score < mine.score for it in fleet)
    if not fleet:
        return "The bots are still at sea."
    if beaten == len(fleet):
        return "You beat all three bots!"
    return f"You beat {beaten} of the bots." if beaten else "The bots held you off."


def _table(finishers: Sequence[Finisher], viewer: int) -> Rows:
    ranked = sorted(dict.fromkeys(finishers), key=lambda it: -it.score)
    return Rows(words.FINISHER_COLUMNS, tuple(words.finisher_row(it, viewer) for it in ranked))


async def _in_the_month(regatta: Regatta, month: str, viewer: int) -> list[Item]:
    if not (own := await regatta.standing(month, viewer)):
        return []
    near = await regatta.standings(month, viewer, max(0, own.place - _NEIGHBOURS), _NEIGHBOURS)
    lead = Paragraph(f"In {name_of_month(month)}'s Regatta you are {words.standing_words(own)}.")
    boats = Rows(words.BOAT_COLUMNS, tuple(words.boat_row(it, viewer) for it in near))
    return [Blocks((lead, boats))]
