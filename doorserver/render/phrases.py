"""What several renderings say in the same words."""

from collections.abc import Iterable, Sequence

from doorserver.model.rows import Overview
from doorserver.pages.bodies import NamesBody
from doorserver.pages.results import ReviewBody, Series, SheetBody
from doorserver.pages.table import Annotation
from doorserver.rules.game import Game
from doorserver.text import counted

AIM = "Fill every box of your card, one a turn, for the highest total."
CHEER = "YACHT-ZEE!"
HOW_TO_CHANGE = "Press a setting's key to change it."
NO_MISTAKES = "None: every choice was the best one."
NO_SCORES = "No scores yet."
NO_TALK = "Type a word for the next caller."
NOBODY_ON = "Nobody yet. Be the first."
PAR_AND_LUCK = "Par is perfect play with average dice. Luck is what the rolls added."
SEED_COMES_LATER = "The seed comes when the day closes."


def spaced(dice: Iterable[int]) -> str:
    """Speech would read 555 as one number."""
    return " ".join(map(str, dice))


def one_of(choices: Sequence[str]) -> str:
    *first, last = choices
    return f"{', '.join(first)} or {last}" if first else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def scoring(game: Game, box: str) -> str:
    return f"score {game.options[box]} in {game.rules.box(box).label}"


def list_heading(title: str, shown: int, count: int, elsewhere: str) -> str:
    """If some of the list is not shown, it says where all of it is."""
    return f"{title}: {count}, all under {elsewhere}" if count > shown else title


def online_heading(overview: Overview) -> str:
    return f"Online: {overview.online_count}"


def name_lists(body: NamesBody) -> dict[str, tuple[str, ...]]:
    """By heading."""
    return {"On now": body.online, "Last callers": body.lately}


def seed_or_secret(seed: str) -> str:
    return seed or "secret until the day closes"


def what_was_better(annotation: Annotation) -> str:
    if annotation.better:
        return f"Better: {annotation.better}, worth {annotation.cost:.1f} more."
    return "Nothing was better."


def unfinished_card(body: ReviewBody) -> str:
    return f"Leaving the card unfinished gave away {body.unplayed}." if body.unplayed else ""


def wins_after_name(body: SheetBody, series: Series) -> str:
    """A lone player has none to count."""
    return f", {counted(series.wins, 'win')}" if len(body.players) > 1 else ""


def sums_of(series: Series) -> dict[str, list[int]]:
    """The rows of a score sheet, by label, each with a figure for every game."""
    cards, rules = series.cards, series.cards[0].rules
    sums = {"Boxes": [card.total - card.bonus - card.extra for card in cards]}
    if rules.bonus:
        sums["Top bonus"] = [card.bonus for card in cards]
    if rules.extra:
        sums[f"Extra {rules.extra}s"] = [card.extra for card in cards]
    return sums | {"Total": [card.total for card in cards]}
