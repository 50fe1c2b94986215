"""What the Regatta's screens say: the rows of its lists, and its sentences."""

from doorserver.model.regatta import (
    BOATS_COUNTED,
    FLEET,
    RACES_COUNTED,
    Boat,
    Finisher,
    Squadron,
    Trophy,
    name_of_month,
    name_of_realm,
)
from doorserver.pages import columns
from doorserver.pages.blocks import Item, Paragraph, Row, Rows
from doorserver.solver.levels import LEVELS
from doorserver.text import counted, ordinal

BOAT_COLUMNS = (columns.PLACE, columns.BOAT, columns.POINTS, columns.RACES, columns.COMMENT)
FINISHER_COLUMNS = (columns.PLACE, columns.BOAT, columns.SCORE, columns.POINTS, columns.COMMENT)
OWN_RACE_COLUMNS = (columns.DAY, columns.POINTS, columns.SCORE, columns.FINISH)
SQUADRON_COLUMNS = (columns.PLACE, columns.BOARD, columns.POINTS, columns.PLAYERS)
TROPHY_COLUMNS = (columns.MONTH, columns.WINNER, columns.POINTS, columns.WINNING_BOARD)

SCORING = tuple(
    map(
        Paragraph,
        (
            "Each day's daily game is a race, and each month is a Regatta. Everyone gets the same"
            " dice, and so do three bots. Their scores, and the day's points, show once you have"
            " finished or the day is over.",
            "A race gives 1 point for finishing, and 1 for each boat that you beat, bots too. A tie"
            " beats nobody. A game that is resigned, or still unfinished an hour after"
            " midnight, gives nothing.",
            f"Your best {RACES_COUNTED} races count, so you can miss a few days. Of equal points,"
            " the higher total of the month's scores leads.",
            "The bots take places, but never the cup. That goes to the best-placed player when the"
            " month's last race has closed, and their name stays among the winners for good.",
        ),
    )
)
SCORING_OF_BOARDS = Paragraph(
    f"Boards race too, each by the points of its best {BOATS_COUNTED} players."
)
FLEET_AT_SEA = Paragraph(
    "Three bots sail today's race on the same dice as you. Their scores, and the day's points,"
    " show once you have finished."
)


def starting_line(month: str) -> tuple[Item, ...]:
    """In place of standings that have nobody in them yet."""
    bots = tuple(Row((LEVELS[level].name, LEVELS[level].blurb)) for level in FLEET)
    return (
        Paragraph(f"{name_of_month(month)}'s Regatta is wide open: no race has been counted yet."),
        Paragraph(
            "Each day's daily game is a race. You get a point for finishing, and one for each boat"
            " that you beat. Three bots sail on the same dice as you, so there is always a fleet."
        ),
        Rows((columns.FLEET_BOT, columns.TEXT), bots),
        Paragraph("The month's best player takes the cup, and is named here for good."),
    )


def boat_row(boat: Boat, viewer: int) -> Row:
    return Row((boat.place, boat.name, boat.points, boat.races, _mark(boat.player, viewer)))


def finisher_row(it: Finisher, viewer: int) -> Row:
    return Row((it.place or "", it.name, it.score, it.points or "", _mark(it.player, viewer)))


def own_race_row(it: Finisher) -> Row:
    return Row((it.day, it.points or "", it.score, finish_words(it) if it.place else ""))


def squadron_row(it: Squadron) -> Row:
    return Row((it.place, name_of_realm(it.realm), it.points, it.players))


def trophy_row(it: Trophy, with_board: bool) -> Row:
    return Row((it.month, it.name, it.points, *([name_of_realm(it.realm)] if with_board else [])))


def finish_words(it: Finisher) -> str:
    return f"{ordinal(it.place)} of {it.boats}"


def standing_words(boat: Boat) -> str:
    return f"{ordinal(boat.place)}, with {counted(boat.points, 'point')}"


def _mark(player: int | None, viewer: int) -> str:
    return "you" if player == viewer else ""
