"""Resigning, leaving a live game, and claiming. Each says what it comes to."""

from doorserver.hall.tables import Chair
from doorserver.hall.tables.state import AWAY_SECONDS, Claim, Resign
from doorserver.model.cues import cue
from doorserver.model.voids import Void, void_of_game, void_of_seat
from doorserver.names import short
from doorserver.pages.actions import YES
from doorserver.screens.widgets.question import ask_question
from doorserver.session import Session
from doorserver.session.redrawer import View


async def resigns(session: Session, chair: Chair, backdrop: View, verb: str) -> bool:
    """Ask, and resign if they say so. `verb` is what they asked to do."""
    text = _question(chair, verb)

    def outdated() -> bool:
        return not chair.state.seats_of(chair.player)

    answer = await ask_question(session, backdrop, text, watching=chair.topic, until=outdated)
    if answer != YES:
        return False
    if _question(chair, verb) != text:  # an opponent has come back meanwhile, say
        return await resigns(session, chair, backdrop, verb)
    await chair.play(Resign(), chair.state)
    return True


async def claim(chair: Chair) -> str:
    """Returns a note."""
    await chair.play(Claim(), chair.state)
    state = chair.state
    if state.game.over or state.staying() != [chair.player]:
        return ""
    outcome = "The game is called off." if state.void else "The win is yours."
    return f"{outcome} Play your card out, or {cue('type Z', 'resign')} to stop here."


def _question(chair: Chair, verb: str) -> str:
    state, after = chair.state, chair.foresee(Resign())
    seats, mine = state.setup.seats, state.seats_of(chair.player)[0]
    if state.mode.in_rounds:
        return f"That forfeits the rest of this card, and the event goes on. {verb}?"
    if state.void:
        return "The game is called off, so you forfeit only the rest of your card. Stop here?"
    if void_of_game(seats, after) is Void.ABANDONED:
        return f"That abandons the game for everyone, with no winner. {verb}?"
    if void_of_seat(seats, after, mine):
        for_whom = "" if void_of_game(seats, after) else " for you"
        return f"That calls the game off{for_whom}: you neither win it nor forfeit it. {verb}?"
    if len(seats) > 1 and after.gone[-1] == mine and len(after.gone) == len(seats):
        kept = "keep" if len(state.staying()) == 1 else "claim"
        return f"You {kept} the win, but forfeit the rest of your card and its score. Stop here?"
    question = "Resign this game?" if len(seats) == 1 else "Resign this game? That loses it."
    if verb == "Leave":
        question = "Leaving forfeits this game. Leave?"
    if away := [seat for seat in chair.absentees if seat not in after.gone]:
        name = short(seats[away[0]].name, 16)
        then = f"after {AWAY_SECONDS // 60} minutes {cue('W claims', 'you may claim')} the win"
        return f"{name} is away, and {then}. {question}"
    return question
