"""Small things that several screens draw."""

from collections.abc import Sequence

from doorserver.model.messages import Remark
from doorserver.model.rows import Entry
from doorserver.names import column, short
from doorserver.term.frame import COLUMNS, Canvas, Pane, Part
from doorserver.term.pipes import coloured
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, DARK, GREY, LIGHT_CYAN, WHITE, YELLOW
from doorserver.text import width, wrap

Row = Sequence[Part]
_MOTD_ROWS = 3


def heading(text: str, cells: int) -> Row:
    if not text:
        return BLUE, "─" * cells
    return BLUE, "─ ", LIGHT_CYAN, text, BLUE, " " + "─" * (cells - width(text) - 3)


@recent(256)
def note_line(y: int, note: str) -> Pane:
    canvas = Canvas(0, y, COLUMNS, 1)
    canvas.put(1, 0, YELLOW, note)
    return canvas.pane(spoken=True)


def top_rows(entries: Sequence[Entry], places: int, cells: int, new_game: str = "") -> list[Row]:
    """The short high-score table under its heading, with the entries of `new_game` marked."""
    rows = [heading(f"Top {places}", cells)]
    room = cells - (13 if new_game else 9)
    for entry in entries:
        new = entry.game == new_game
        name, score = column(entry.name, room), f" {entry.score:4}"
        rows.append(
            (
                CYAN,
                f"{entry.rank:2} ",
                YELLOW if new else GREY,
                name,
                YELLOW if new else WHITE,
                score,
                " NEW" * new,
            )
        )
    return rows + [(CYAN, f"{rank:2} ", DARK, "-") for rank in range(len(entries) + 1, places + 1)]


def talk_rows(remarks: Sequence[Remark], cells: int, count: int) -> list[Row]:
    """The last `count` rows of talk. Only commentary starts at the margin, unbracketed."""
    rows = [row for remark in remarks[-count:] for row in _remark_rows(remark, cells)]
    return rows[max(0, len(rows) - count) :]


@recent(16384)
def _remark_rows(remark: Remark, cells: int) -> list[Row]:
    if not remark.name:
        return [(CYAN, piece) for piece in wrap(remark.text, cells)]
    name = f"<{short(remark.name, 20)}>"
    first, *rest = wrap(f"{name} {remark.text}", cells - 2)
    return [(WHITE, name, GREY, first[len(name) :]), *((GREY, f"  {piece}") for piece in rest)]


@recent(16)
def motd_pane(y: int, motd: str) -> Pane:
    lines = coloured(motd, COLUMNS - 2)[:_MOTD_ROWS]
    return Canvas(0, y, COLUMNS, max(1, len(lines))).stamp(1, 0, lines).pane()
