"""A daily game's result, as a few lines to paste into a chat."""

from collections import defaultdict

from doorserver.model.regatta import Finisher
from doorserver.pages.blocks import Shared
from doorserver.screens.records.regatta_words import finish_words
from doorserver.session import Session

_GOOD, _FAIR = 1, 5  # a turn that gave away fewer points than this
_LEGEND = "(+ good, o fair, - poor)"


async def shared_result(session: Session, mine: Finisher) -> Shared:
    """Others have yet to play these dice, so a turn shows only how well it was played.

    It is in ASCII, which every terminal can show.
    """
    hall = session.hall
    lines = [f"Yacht-Zee! daily game, {mine.day}: scored {mine.score}, {finish_words(mine)}"]
    record = await hall.records.daily_played_out(session.player.id, mine.day)
    if record and hall.coach.ready(record.setup.terms.rules):
        [review] = await hall.coach.review(record)
        costs = defaultdict[int, float](float)
        for decision in review.decisions:
            costs[decision.round] += decision.cost
        lines.append(f"Turn by turn: {''.join(map(_mark, costs.values()))} {_LEGEND}")
    if session.page_address:
        lines.append(session.page_address)
    return Shared(tuple(lines))


def _mark(cost: float) -> str:
    return "+" if cost < _GOOD else "o" if cost < _FAIR else "-"
