"""What a caller can open over a table: resigning, claiming, ignoring, and the dice's seal."""

from doorserver.errors import Refused
from doorserver.hall.tables import Chair
from doorserver.hall.tables.state import AWAY_SECONDS, Claim, Resign
from doorserver.model.cues import cue
from doorserver.model.games import Setup, Void, void_of_game, void_of_seat
from doorserver.model.names import fold, short
from doorserver.pages.actions import YES
from doorserver.pages.blocks import Blocks, Paragraph, Tone
from doorserver.pages.keys import GO_BACK, Keys
from doorserver.pages.page import Page, Prompt
from doorserver.screens.widgets.asking import ask_question, ask_text
from doorserver.session import Session
from doorserver.session.redrawer import View

_IGNORE_WHOM = Prompt("Ignore whom:", 80)
_SEALED = "The dice of this game are sealed with this hash:"
_SEAL_MEANING = (
    "A secret seed, drawn before the first roll, fixes every die. No other seed has this hash,"
    " so no roll can be altered during play."
)
_HOW_TO_CHECK = 'The table\'s help says how to check them, under "Fair dice".'


async def resigns(session: Session, chair: Chair, backdrop: View, verb: str) -> bool:
    """Ask, and resign if they say so. `verb` is what they asked to do."""
    text = _resign_question(chair, verb)

    def outdated() -> bool:
        return not chair.state.seats_of(chair.player)

    answer = await ask_question(session, backdrop, text, watching=chair.topic, until=outdated)
    if answer != YES:
        return False
    if _resign_question(chair, verb) != text:  # an opponent has come back meanwhile, say
        return await resigns(session, chair, backdrop, verb)
    await chair.play(Resign(), chair.state)
    return True


async def claim(chair: Chair) -> str:
    """Claim the win from an opponent who is late or away. Returns a note."""
    await chair.play(Claim(), chair.state)
    state = chair.state
    if state.game.over or state.staying() != [chair.player]:
        return ""
    outcome = "The game is called off." if state.void else "The win is yours."
    return f"{outcome} Play your card out, or {cue('type Z', 'resign')} to stop here."


def _resign_question(chair: Chair, verb: str) -> str:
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


async def ignore(session: Session, chair: Chair, backdrop: View) -> str:
    """Ask whom to ignore, by their name or its start. Returns a note."""
    typed = (await ask_text(session, backdrop, _IGNORE_WHOM, chair.topic) or "").strip()
    if not typed:
        return ""
    names = chair.others
    found = [player for player, name in names.items() if fold(name) == fold(typed)]
    found = found or [
        player for player, name in names.items() if fold(name).startswith(fold(typed))
    ]
    if not found:
        raise Refused(f'Nobody else here is called {short(typed, 16)}. To talk, begin with "say".')
    if len(found) > 1:
        alike = " or ".join(short(names[player], 16) for player in found[:3])
        raise Refused(f"That could be {alike}.")
    await session.hall.ignore(session.caller, found[0], True)
    return f"You ignore {short(names[found[0]], 16)} now. You can undo that in their profile."


async def show_seal(session: Session, setup: Setup, over: bool) -> None:
    """Show the hash that seals the dice, until any key."""
    if setup.terms.mode.in_rounds:
        seed = "Every card of this game has the same hash. The seed comes when the last one ends."
    elif session.hall.records.is_sealed(setup):
        seed = "The seed comes when the day closes."
    elif over:
        seed = f"The seed was: {setup.cup.seed.hex()}"
    else:
        seed = "The seed comes when the game ends."
    sealed = Paragraph(_SEALED, Tone.LEAD), Paragraph(setup.cup.hash, Tone.SAMPLE)
    body = Blocks((*sealed, *map(Paragraph, (_SEAL_MEANING, seed, _HOW_TO_CHECK))))
    await session.ask(lambda: Page("Fair dice", body, Keys.of(GO_BACK)))
