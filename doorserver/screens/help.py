"""Help: a screen's keys, the rules being played, and why the dice can be trusted."""

from collections.abc import Iterable, Iterator, Sequence

from doorserver.hall.state import MISSES_TO_FORFEIT
from doorserver.rules.rulesets import TOP_TARGET, Ruleset
from doorserver.screens import lobby_view
from doorserver.screens.table import keys as table_keys
from doorserver.screens.widgets.keybar import Key
from doorserver.screens.widgets.pager import Pager, text_tab
from doorserver.screens.widgets.parts import Row
from doorserver.session import Session
from doorserver.term.style import GREY, WHITE, YELLOW
from doorserver.text import wrap

_DICE = (
    "Think the dice are rigged? You can check. Before the first roll the server draws a secret"
    " seed, which fixes every die of the game: one for each seat, turn, roll and position."
    " Nothing you hold or score changes them, and no bot sees them.",
    "The table shows the seed's hash when the game starts, and the seed when it ends. No other"
    " seed has that hash, so no roll can have been altered during play. Ask the sysop for"
    " `doorserver export --game ID`, and run `doorserver verify` on your own machine.",
    "That does not stop a sysop from reading the seed in the database.",
    "Fair dice are streaky: even perfect play misses the top bonus in one game of three. The"
    " review of a game (V, when it ends) says how much of your total was luck.",
)


async def lobby_help(session: Session) -> None:
    keys = [key for row in lobby_view.KEYS for key in row]
    await help_pages([*keys, lobby_view.NEXT_TURN], session.rules).browse(session)


async def table_help(session: Session, rules: Ruleset) -> None:
    await help_pages(table_keys.ALL, rules).browse(session)


def help_pages(keys: Iterable[Key], rules: Ruleset) -> Pager:
    boxes = [
        (YELLOW, f"{letter}  ", WHITE, f"{box.label:14}", GREY, box.meaning)
        for letter, box in zip(table_keys.BOX_LETTERS, rules.boxes, strict=False)
    ]
    tabs = [
        text_tab("Keys", [(YELLOW, f"{key.shown:9}", GREY, key.help) for key in keys]),
        text_tab("Rules", _paragraphs(_rules(rules))),
        text_tab("Boxes", boxes),
        text_tab("Fair dice", _paragraphs(_DICE)),
    ]
    return Pager("Help", tabs, f"{rules.id} rules")


def _rules(rules: Ruleset) -> Iterator[str]:
    yield (
        "Roll five dice up to three times a turn, holding any between rolls. Then fill one open"
        f" box, for 0 if need be. After {len(rules.boxes)} turns the highest total wins; equal"
        " totals are a draw."
    )
    bonus = f"{TOP_TARGET} or more in Ones to Sixes earns a bonus of {rules.bonus}."
    extra = f" Each five alike while 5 of a kind holds 50 earns {rules.extra} extra."
    yield (bonus if rules.bonus else "There is no bonus.") + extra * bool(rules.extra)
    if rules.forced_joker:
        yield (
            "Five alike with 5 of a kind already filled, for 50 or 0, is a joker. It must take"
            " its own top box if that is open; otherwise any open lower box, where full house"
            " and the straights pay in full; otherwise a top box, for 0."
        )
    else:
        yield "There are no jokers: five alike is not a full house or a straight."
    yield (
        "If your clock runs out at a live table, the dice go as they lie in the box that pays"
        f" most; {MISSES_TO_FORFEIT} such turns in a row forfeit. When someone leaves, the others"
        " may play their cards out. If your line drops, call back: nothing is lost. Only a guest,"
        " who has no handle to come back under, resigns by hanging up."
    )


def _paragraphs(texts: Iterable[str]) -> Sequence[Row]:
    return [(GREY, row) for text in texts for row in (*wrap(text, 75), "")][:-1]
