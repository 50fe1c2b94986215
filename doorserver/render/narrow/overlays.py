"""What asks for an answer: a prompt in the keys' place, or a question in a box."""

from doorserver.pages.actions import Answer
from doorserver.pages.page import PROMPT_KEYS, Prompt, Question
from doorserver.render.narrow import bars
from doorserver.render.strips import (
    GAP,
    Strips,
    apart,
    fitted,
    indented,
    length,
    pane_of,
    strip,
    wrapped,
)
from doorserver.render.typing_line import end_of
from doorserver.term.frame import Frame
from doorserver.term.look import Look
from doorserver.term.style import BLUE, GREEN, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import width

_WIDEST_BOX = 53


def prompt_rows(prompt: Prompt, cells: int) -> tuple[Strips, int]:
    """The field and its keys, and the cursor's column in the first."""
    label = strip(LIGHT_CYAN, f"{prompt.label} ")
    room = min(prompt.limit + 1, cells - length(label))
    shown = end_of(prompt.text, room)
    keys = bars.key_rows(PROMPT_KEYS.bars[0], cells)[0]
    if prompt.skip and not prompt.text:
        keys = apart(keys, strip(WHITE | on(GREEN), f"[ {prompt.skip} ]", click=Answer("")), cells)
    elif len(prompt.text) >= prompt.limit:
        keys = apart(keys, strip(YELLOW, f"(limit {prompt.limit})"), cells)
    field = label + strip(WHITE | on(BLUE), shown, width=room)
    return [field, keys], length(label) + width(shown)


def boxed(rows: Strips, cells: int, title: str = "") -> Strips:
    """The rows have four cells fewer."""
    rule = "─" * (cells - 3 - len(title))
    side = strip(LIGHT_CYAN, "│")
    return [
        strip(LIGHT_CYAN, "┌─", YELLOW, title, LIGHT_CYAN, f"{rule}┐"),
        *(side + fitted(row, cells - 2) + side for row in indented(rows, 1)),
        strip(LIGHT_CYAN, f"└{'─' * (cells - 2)}┘"),
    ]


def with_question(frame: Frame, question: Question, look: Look) -> Frame:
    """It blanks the whole of its rows, where ends of words would only confuse."""
    cells = min(look.columns, _WIDEST_BOX)
    keys = bars.key_bars(question.keys.bars, cells - 4)
    box = boxed([*wrapped(WHITE, question.text, cells=cells - 4), GAP, *keys], cells)
    rows = indented(box[: look.rows], (look.columns - cells) // 2)
    for y, row in enumerate(rows, (look.rows - len(rows)) // 2):
        frame = frame.under(pane_of(row, y, look.columns))
    return frame._replace(cursor=None)
