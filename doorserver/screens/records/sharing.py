"""A daily game's result, as a few lines to paste into a chat."""

from itertools import groupby

from doorserver.model.coaching import Grade
from doorserver.model.regatta import Finisher
from doorserver.pages.blocks import Shared
from doorserver.screens.records.regatta_words import finish_words
from doorserver.session import Session

_MARKS = {Grade.BEST: "#", Grade.FINE: "+", Grade.SLIP: "o", Grade.BLUNDER: "x"}
_LEGEND = ", ".join(f"{mark} {grade.value}" for grade, mark in _MARKS.items())


async def shared_result(session: Session, mine: Finisher) -> Shared:
    """Others have yet to play these dice, so a turn shows only the grade of its worst choice.

    It is in ASCII, which every terminal can show.
    """
    hall = session.hall
    lines = [f"Yacht-Zee! daily game, {mine.day}: scored {mine.score}, {finish_words(mine)}"]
    record = await hall.records.daily_played_out(session.player.id, mine.day)
    if record and hall.coach.ready(record.setup.terms.rules):
        [review] = await hall.coach.review(record)
        turns = groupby(review.decisions, lambda it: it.game.round)
        marks = "".join(_MARKS[max(turn, key=lambda it: it.cost).grade] for _, turn in turns)
        lines.append(f"Accuracy {review.accuracy}%: {marks} ({_LEGEND})")
    if session.page_address:
        lines.append(session.page_address)
    return Shared(tuple(lines))
