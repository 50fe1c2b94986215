"""A line of typed text."""

from collections.abc import Callable

from attrs import frozen

from doorserver.hall.topics import Topic
from doorserver.session import Session, View
from doorserver.term.frame import COLUMNS, ROWS, Canvas, Frame, Pane
from doorserver.term.keys import BACKSPACE, ENTER, ERASE_LINE, ESCAPE, TAB
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import visible, width

_WHOLE_ANSWER = "<answer "
_KEYS_CELLS = 19


@frozen
class Prompt:
    label: str
    limit: int  # characters
    y: int = 23
    secret: bool = False

    def over(self, frame: Frame, text: str) -> Frame:
        """It takes the place of every pane on its row."""
        label, field, x = _panes(self, "*" * len(text) if self.secret else text)
        y = self.y
        kept = [pane for pane in frame.panes if not 0 <= y - pane.y < len(pane.lines)]
        panes = (*kept, label, field)
        return Frame(frame.name, panes, (x, y), frame.refresh, frame.fleeting, self.secret)


def typed_by_click(text: str) -> str:
    """The key for a region that answers the prompt with this text."""
    return _WHOLE_ANSWER + text


async def ask(
    session: Session,
    backdrop: View,
    prompt: Prompt,
    watching: Topic | None = None,
    tab: Callable[[], None] | None = None,
) -> str | None:
    """What was typed before Enter; None for Escape."""
    text = ""

    def view() -> Frame:
        return prompt.over(backdrop(), text)

    while (key := await session.key(view, watching, typing=True)) != ENTER:
        if key == ESCAPE:
            return None
        if key.startswith(_WHOLE_ANSWER):
            return key.removeprefix(_WHOLE_ANSWER)
        if key in (BACKSPACE, ERASE_LINE):
            text = text[:-1] if key == BACKSPACE else ""
        elif key == TAB and tab:
            tab()
        elif len(key) == 1 and len(text) < prompt.limit:
            text += key
    return text


@recent(1024)
def _panes(prompt: Prompt, text: str) -> tuple[Pane, Pane, int]:
    """The label, the field with the end of the text in it, and the cursor's column."""
    left = len(prompt.label) + 2
    label = Canvas(0, prompt.y, left, 1)
    label.put(1, 0, LIGHT_CYAN, prompt.label)
    field = Canvas(left, prompt.y, COLUMNS - left, 1)
    room = field.width
    if prompt.y == ROWS - 1:  # it has the key bar's place, and a mouse needs a way out
        room -= _KEYS_CELLS
        x = field.put(room, 0, YELLOW, "Enter", CYAN, " ok", key=ENTER)
        field.put(x + 2, 0, YELLOW, "Esc", CYAN, " back", key=ESCAPE)
    full = f" (limit {prompt.limit})" if len(text) >= prompt.limit else ""
    cells = min(prompt.limit + 1, room - 1 - len(full))
    shown = visible(text)[-cells:]
    while width(shown) >= cells:
        shown = shown[1:]
    field.put(field.put(0, 0, WHITE | on(BLUE), shown, width=cells), 0, YELLOW, full)
    return label.pane(spoken=True), field.pane(), left + width(shown)
