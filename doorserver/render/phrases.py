"""What several renderings say in the same words."""

from collections.abc import Sequence

from doorserver.model.coaching import Why
from doorserver.model.rows import Overview
from doorserver.pages.blocks import Chart, Row, Rows
from doorserver.pages.columns import Column, Content
from doorserver.pages.table import Annotation
from doorserver.rules.card import Card
from doorserver.rules.game import Game
from doorserver.rules.rulesets import TOP_TARGET, Ruleset

AIM = "Fill every box of your card, one a turn, for the highest total."
CHEER = "YACHT-ZEE!"
NO_SCORES = "No scores yet."
NO_TALK = "Type a word for the next caller."
NOBODY_ON = "Nobody yet. Be the first."
SEED_COMES_LATER = "The seed comes when the day closes."


def one_of(choices: Sequence[str]) -> str:
    *first, last = choices
    return f"{', '.join(first)} or {last}" if first else last


def scoring(game: Game, box: str) -> str:
    return f"score {game.options[box]} in {game.rules.box(box).on_card}"


def list_heading(title: str, shown: int, count: int, elsewhere: str) -> str:
    """A list's title. If some of the list is not shown, it says where all of it is."""
    return f"{title}: {count}, all under {elsewhere}" if count > shown else title


def online_heading(overview: Overview) -> str:
    return f"Online: {overview.online_count}"


def verdict_beside_dice(annotation: Annotation) -> str:
    return annotation.verdict + " The better one is shown." * annotation.grade.is_short


def side_by_side(why: Why, most: int) -> Rows:
    """At most so many rows of figures, under the two choices."""
    heads = (Column(choice, Content.NUMBER) for choice in (why.better, why.other))
    rows = tuple(Row(odds.cells) for odds in why.odds(most))
    return Rows((Column("Ends with", Content.TERM), *heads), rows)


def clock_face(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    if hours >= 24:
        return f"{hours // 24}d {hours % 24}h"
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}:{seconds % 60:02}"


def sum_labels(rules: Ruleset, briefly: bool) -> tuple[str, str, str, str]:
    """The labels of a card's top sum, its bonus, its extra points and its total."""
    if briefly:
        return "Top", "Bonus", f"+{rules.extra}s", "Total"
    return "Top sum", f"Bonus at {TOP_TARGET}", f"Extra {rules.extra}s", "Total"


def bonus_or_pace(card: Card, briefly: bool) -> str:
    """The bonus once it is won or lost; and until then, how the card stands for it."""
    if not card.bonus_is_open:
        return str(card.bonus)
    if not card.pace:
        return "" if briefly or not card.top else "on pace"
    if briefly:
        return f"{card.pace:+}"
    return f"{abs(card.pace)} {'ahead' if card.pace > 0 else 'behind'}"


def caption_of(chart: Chart) -> str:
    if chart.par:
        return f"Recent scores, oldest first. Par is {chart.par:.0f}."
    first, last, low, high = chart.values[0], chart.values[-1], min(chart.values), max(chart.values)
    return f"From {first:.0f} to {last:.0f}. Lowest {low:.0f}, highest {high:.0f}."
