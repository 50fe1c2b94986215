"""What lies over a page while it waits: a prompt, a question in a box, or how to play."""

from functools import cache

from doorserver.pages.actions import OTHER_KEY, Answer
from doorserver.pages.page import PROMPT_KEYS, Prompt, Question
from doorserver.render.grid.bars import check_fit
from doorserver.render.grid.table.card import CARD_WIDTH
from doorserver.render.phrases import AIM
from doorserver.render.typing_line import end_of
from doorserver.term.frame import COLUMNS, ROWS, Canvas, Frame, Pane
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, GREEN, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import width, wrap

_BOX_WIDTH = 53
_PROMPT_KEYS_CELLS = 19
HOW_TO_PLAY = {
    "Space": "rolls, up to three times.",
    "13 Enter": "keeps dice 1 and 3; rolls.",
    "c Enter": "scores the dice in box C.",
    "hi Enter": "says hi to the table.",
}
_THE_REST = (
    "Red numbers in brackets show what each box would pay. The mouse works too, and ? gives"
    " the rules."
)


def framed(x: int, y: int, width: int, height: int) -> Canvas:
    box = Canvas(x, y, width, height)
    edges = ("╔═╗", *["║ ║"] * (height - 2), "╚═╝")
    rows = (left + fill * (width - 2) + right for left, fill, right in map(tuple, edges))
    return box.rows(0, 0, ((LIGHT_CYAN | on(BLUE), row) for row in rows))


def with_question(frame: Frame, question: Question) -> Frame:
    return frame.under(_box(question))._replace(cursor=None)


def with_prompt(frame: Frame, prompt: Prompt, y: int) -> Frame:
    """It takes the place of every pane on its row. No backdrop has one there."""
    row, x = _prompt_row(prompt, y)
    kept = [pane for pane in frame.panes if not 0 <= y - pane.y < len(pane.lines)]
    return frame._replace(panes=(*kept, row), cursor=(x, y), prompted=True, secret=prompt.secret)


def _box(question: Question) -> Pane:
    lines = wrap(question.text, _BOX_WIDTH - 6)
    box = framed((COLUMNS - _BOX_WIDTH) // 2, 8, _BOX_WIDTH, len(lines) + 4)
    box.rows(3, 1, ((WHITE | on(BLUE), piece) for piece in lines))
    x = 3
    for key in question.keys.bars[0]:
        check_fit(x + width(f"{key.shown} {key.label}"), _BOX_WIDTH - 1, question.keys.bars)
        parts = (YELLOW | on(BLUE), key.shown, LIGHT_CYAN | on(BLUE), f" {key.label}")
        x = box.put(x, box.height - 2, *parts, click=key.action) + 3
    return box.pane()


@recent(1024)
def _prompt_row(prompt: Prompt, y: int) -> tuple[Pane, int]:
    """The label and a field with the end of the text in it; and the cursor's column."""
    row, end = Canvas(0, y, COLUMNS, 1), COLUMNS
    left = row.put(1, 0, LIGHT_CYAN, prompt.label) + 1
    if y == ROWS - 1:  # it has the key bar's place, and a mouse needs a way out
        end = x = COLUMNS - _PROMPT_KEYS_CELLS
        for key in PROMPT_KEYS.bars[0]:
            x = row.put(x, 0, YELLOW, key.shown, CYAN, f" {key.label}", click=key.action) + 2
    if prompt.skip and not prompt.text:
        row.right(0, WHITE | on(GREEN), f"[ {prompt.skip} ]", click=Answer(""))
    full = f" (limit {prompt.limit})" if len(prompt.text) >= prompt.limit else ""
    cells = min(prompt.limit + 1, end - left - 1 - len(full))
    shown = end_of(prompt.text, cells)
    row.put(row.put(left, 0, WHITE | on(BLUE), shown, width=cells), 0, YELLOW, full)
    return row.pane(), left + width(shown)


@cache
def instructions() -> Pane:
    """For a first game. It covers the card, and nothing else."""
    cells = CARD_WIDTH - 4
    rows = [
        *(("", row) for row in (*wrap(AIM, cells), "")),
        *((f"{key:9}", what) for key, what in HOW_TO_PLAY.items()),
        *(("", row) for row in ("", *wrap(_THE_REST, cells), "", "Any key goes on.")),
    ]
    box = framed(0, 3, CARD_WIDTH, len(rows) + 2)
    box.centre(0, YELLOW | on(BLUE), " How to play ")
    box.rows(2, 1, ((YELLOW | on(BLUE), key, WHITE | on(BLUE), text) for key, text in rows))
    return box.clickable(OTHER_KEY).pane()
