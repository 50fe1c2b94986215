"""Help: a screen's keys, the rules being played, and why the dice can be trusted."""

from collections.abc import Iterable, Iterator

from doorserver.hall.tables.state import AWAY_SECONDS, MISSES_TO_FORFEIT
from doorserver.model.cues import cue
from doorserver.pages import actions, columns
from doorserver.pages.blocks import Paragraph, Row
from doorserver.pages.keys import Key, key
from doorserver.pages.presses import F1
from doorserver.pages.table import BOX_LETTERS
from doorserver.rules.rulesets import TOP_TARGET, Ruleset
from doorserver.screens.widgets.pager import Pager, fixed_tab
from doorserver.session import Session

HELP = key("?", "help", actions.HELP, also=[F1], help="These pages")
_DICE = (
    "Think the dice are rigged? You can check. Before the first roll the server draws a secret"
    " seed, which fixes every die of the game: one for each seat, turn, roll and position."
    " Nothing you hold or score changes them, and no bot sees them.",
    f"At the table, {cue('#', 'Fair dice')} shows the seed's hash. The seed comes when the"
    " game ends, or when a daily game's day closes. No other seed has that hash, so no roll can"
    " have been altered during play. Ask the sysop for `doorserver export --game ID`, and run"
    " `doorserver verify` on your own machine.",
    "That does not stop a sysop from reading the seed in the database.",
    "Fair dice are streaky: even perfect play misses the top bonus in one game of three. The"
    f" review of a game{cue(' (V, when it ends)')} says how much of your total was luck.",
)


async def show_help(session: Session, keys: Iterable[Key], rules: Ruleset) -> None:
    """Show the help, from the rules if there are no keys to explain or the caller needs none."""
    explained = [Row((entry.shown, entry.help)) for entry in keys if entry.help]
    boxes = [
        Row((letter, box.label, box.meaning))
        for letter, box in zip(BOX_LETTERS, rules.boxes, strict=False)
    ]
    tabs = [
        fixed_tab("Rules", [Paragraph(text) for text in _rules(rules)]),
        fixed_tab("Boxes", boxes, (columns.KEY, columns.TERM, columns.TEXT)),
        fixed_tab("Fair dice", [Paragraph(text) for text in _DICE]),
    ]
    if explained:
        tabs.insert(0, fixed_tab("Keys", explained, (columns.KEY, columns.TEXT)))
    first = 1 if explained and session.display.has_buttons else 0
    await Pager("Help", tabs, f"{rules.id} rules").browse(session, first)


def _rules(rules: Ruleset) -> Iterator[str]:
    yield (
        "Roll five dice up to three times a turn, holding any between rolls. Then fill one open"
        f" box, for 0 if need be. After {len(rules.boxes)} turns the highest total wins; equal"
        " totals are a draw."
    )
    bonus = "There is no bonus."
    if rules.bonus:
        bonus = f"{TOP_TARGET} or more in Ones to Sixes earns a bonus of {rules.bonus}."
    if rules.extra:
        bonus += f" Each five alike while 5 of a kind holds 50 earns {rules.extra} extra."
    yield bonus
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
        " may play their cards out; but if the leaver never rolled, the game is called off."
        f" {cue('W claims', 'You may claim')} the win from an opponent who has been away"
        f" {AWAY_SECONDS // 60} minutes. If"
        " your line drops, call back: nothing is lost. A guest resigns by hanging up, unless"
        " they play in a browser, which keeps them for a day."
        f" {cue('With A', 'In the lobby')}, a guest can take a handle."
    )
