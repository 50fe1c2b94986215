"""Input on a screen. Where there is talk it goes on a line, and elsewhere each key acts at once."""

from doorserver.pages.actions import (
    ENTER_LINE,
    LINES_OR_SCREEN,
    NO,
    OTHER_KEY,
    SEE_INVITATION,
    Action,
    Fill,
    Hold,
    Pick,
    Typed,
)
from doorserver.pages.page import Notices, Page, Prompt
from doorserver.pages.presses import REDRAW, SWITCH_LINES, TAB
from doorserver.pages.table import TableBody
from doorserver.render.input.keyboard import action_of
from doorserver.render.input.line import Steps, TypedLine
from doorserver.render.input.slips import SlipFilter
from doorserver.render.rendering import Rendering
from doorserver.term.keys import Click, Pasted, Press
from doorserver.term.terminal import Keystroke, Terminal


class ScreenInput:
    __slots__ = ("_declined_by", "_terminal", "line", "slips")

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._declined_by: Keystroke | None = None
        self.slips = SlipFilter()
        self.line = TypedLine(self.slips)

    def with_line(self, page: Page) -> Page:
        """The page as it is to be drawn."""
        if page.prompt or not page.keys.has_line:
            return page
        return page._replace(typing=self.line.shown(page))

    def take(self, page: Page, notices: Notices, rendering: Rendering) -> Steps:
        """What the next input that waits means on this page."""
        self.slips.turn_to(page)
        stroke = self._terminal.keys[0]
        if stroke is not self._declined_by and _types_past_a_question(stroke.press, page):
            self._declined_by = stroke  # which stays, to be typed once the question has gone
            return (NO,)
        self._terminal.keys.popleft()
        press = stroke.press
        if isinstance(press, Click):
            action = rendering.action_at(press, self.with_line(page), notices)
            return self._clicked(stroke, _as_clicked(action, press, page), page)
        self.slips.note(stroke)
        if press == SWITCH_LINES:
            return (LINES_OR_SCREEN,)
        if press == REDRAW:
            self._terminal.redraw()
            return ()
        if press == TAB and notices.invited:
            return (SEE_INVITATION,)
        if page.prompt and not page.question:
            return _at_prompt(press, page.prompt, page)
        if page.keys.has_line and not page.question:
            return self.line.take(press, page)
        steps = () if isinstance(press, Pasted) else (action_of(press, page.active_keys),)
        self.slips.acted()
        return () if self.slips.drops(steps, page) else steps

    def _clicked(self, stroke: Keystroke, action: Action | None, page: Page) -> Steps:
        tumbling = isinstance(page.body, TableBody) and page.body.cards.tumbling
        if self.slips.misses(stroke, tumbling) or action is None:
            return ()
        if isinstance(action, Hold) and self.slips.is_repeat:  # which would undo the first
            return ()
        if action is ENTER_LINE:
            return self.line.enter(page)
        return self.line.at_once(action, page)


def _types_past_a_question(press: Press, page: Page) -> bool:
    """Whether it is text for the line behind the question, which it therefore declines."""
    if not (page.question and page.keys.has_line) or isinstance(press, Click):
        return False
    if isinstance(press, Pasted):
        return True
    return len(press) == 1 and press != " " and action_of(press, page.active_keys) is OTHER_KEY


def _at_prompt(press: str | Pasted, prompt: Prompt, page: Page) -> Steps:
    if isinstance(press, Pasted):
        lines = press.text.strip("\n").split("\n")
        return (Typed(" ".join(lines) if prompt.prose else lines[0]),)
    return (Typed(press) if len(press) == 1 else action_of(press, page.active_keys),)


def _as_clicked(action: Action | None, click: Click, page: Page) -> Action | None:
    """A mouse scores a box that pays. A finger often misses, and so only picks."""
    if not (isinstance(action, Pick) and isinstance(page.body, TableBody)) or click.tapped:
        return action
    cards = page.body.cards
    box = cards.game.rules.boxes[action.place].id
    return Fill(box) if cards.game.options.get(box) and not cards.tumbling else action
