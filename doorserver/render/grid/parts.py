"""Rows that several bodies have, at any width, and so in the narrow layout too."""

from collections.abc import Sequence

from doorserver.model.logbook import Logbook
from doorserver.model.messages import Remark
from doorserver.model.rows import Overview
from doorserver.names import column, short
from doorserver.pages.bodies import TopScores
from doorserver.pages.lobby import EMPTY_LOG
from doorserver.term.frame import COLUMNS, Canvas, Pane, Part
from doorserver.term.pipes import coloured
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, DARK, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import width, wrap

Parts = Sequence[Part]  # of one row
_MOTD_ROWS = 3


def heading(text: str, cells: int) -> Parts:
    if not text:
        return BLUE, "─" * cells
    return BLUE, "─ ", LIGHT_CYAN, text, BLUE, " " + "─" * (cells - width(text) - 3)


def top_rows(top: TopScores, cells: int) -> list[Parts]:
    """The short high-score table, under its heading."""
    rows = [heading(top.title, cells)]
    room = cells - (13 if top.new_game else 9)
    for entry in top.entries:
        rank, name, score = f"{entry.rank:2} ", column(entry.name, room), f" {entry.score:4}"
        if entry.game == top.new_game:
            rows.append((CYAN, rank, YELLOW, name, score, " NEW"))
        else:
            rows.append((CYAN, rank, GREY, name, WHITE, score))
    empty = range(len(top.entries) + 1, top.places + 1)
    return rows + [(CYAN, f"{rank:2} ", DARK, "-") for rank in empty]


def top_rows_within(top: TopScores, cells: int, height: int) -> list[Parts]:
    """New entries are the last to be left out. Nothing, if there is room only for the heading."""
    title, *rows = top_rows(top, cells)
    new = [place for place, entry in enumerate(top.entries) if entry.game == top.new_game]
    kept = sorted(range(len(rows)), key=lambda place: place not in new)[: max(0, height - 1)]
    return [title, *(rows[place] for place in sorted(kept))] if kept else []


def online_rows(overview: Overview, name_cells: int) -> list[Parts]:
    return [(GREY, column(name, name_cells), CYAN, f" {doing}") for name, doing in overview.online]


def log_rows(book: Logbook, cells: int, most: int) -> list[Parts]:
    """Whole entries, in at most `most` rows; but the winners in however many they take."""
    rows: list[Parts] = [(YELLOW, row) for it in book.winners for row in wrap(it, cells)]
    for sentence in book.latest if book.latest or rows else [EMPTY_LOG]:
        entry = [(GREY, row) for row in wrap(sentence, cells)]
        if rows and len(rows) + len(entry) > most:
            break
        rows += entry
    return rows


def progress_bar(progress: float, cells: int, shade: str) -> Parts:
    done = round(progress * cells)
    return LIGHT_GREEN, "█" * done, BLUE, shade * (cells - done), WHITE, f" {progress:4.0%}"


def talk_rows(remarks: Sequence[Remark], cells: int, count: int) -> list[Parts]:
    """The last `count` rows of talk. Only commentary starts at the margin, unbracketed."""
    rows = [row for remark in remarks[-count:] for row in remark_rows(remark, cells)]
    return rows[max(0, len(rows) - count) :]


def remark_rows(remark: Remark, cells: int) -> list[Parts]:
    if not remark.name:
        return [(CYAN, piece) for piece in wrap(remark.text, cells)]
    name = f"<{short(remark.name, 20)}>"
    first, *rest = wrap(f"{name} {remark.text}", cells - 2)
    return [(WHITE, name, GREY, first[len(name) :]), *((GREY, f"  {piece}") for piece in rest)]


@recent(16)
def motd_pane(y: int, motd: str) -> Pane:
    lines = coloured(motd, COLUMNS - 2)[:_MOTD_ROWS]
    return Canvas(0, y, COLUMNS, max(1, len(lines))).stamp(1, 0, lines).pane()
