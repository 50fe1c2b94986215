"""Input on a screen. Where there is talk it goes on a line, and elsewhere each key acts at once."""

import math
from itertools import takewhile

from attrs import define

from doorserver.errors import Refused
from doorserver.model.news import TALK_LIMIT
from doorserver.pages import actions, presses
from doorserver.pages.actions import (
    Action,
    Answer,
    Choose,
    Fill,
    Hold,
    LoginField,
    Marks,
    Open,
    Pick,
    Say,
    Scroll,
    Typed,
)
from doorserver.pages.bodies import LobbyBody
from doorserver.pages.page import PROMPT_KEYS, Notices, Page, Prompt, Typing
from doorserver.pages.presses import Pasted, Submitted, edited
from doorserver.pages.table import TableBody
from doorserver.render.grammar import Meaning, Steps, meaning_of, meaning_of_entry, private_message
from doorserver.render.rendering import Rendering
from doorserver.render.tab import Trail
from doorserver.rules.game import Game
from doorserver.term.keys import Click, Press
from doorserver.term.terminal import Keystroke, Terminal

_REPEAT_SECONDS = 0.8
_ARROWS = {presses.UP: -1, presses.LEFT: -1, presses.DOWN: 1, presses.RIGHT: 1}
_PAGING: dict[Press, int] = {presses.PAGE_UP: -1, presses.PAGE_DOWN: 1}
_NO_KEY = Keystroke("", 0, -math.inf)
_NOTHING = Meaning()
_UNHEARD = Meaning(refusal="Nobody can hear you here.")
_REST_OF: dict[Steps, str] = {(actions.YES,): "es\r", (actions.NO,): "o\r"}


@define
class SlipFilter:
    """Finds the keys and clicks that were not meant: repeats, and those for an earlier page.

    Each page that offers another choice has a new id, and each keystroke bears one.
    """

    page_id: int = 0
    is_repeat: bool = False  # the last key was the same as the one just before it
    is_stale: bool = False  # it was sent before its page was shown
    ends_an_answer: bool = False  # it is a later letter of "yes" or "no", or their Enter
    _last: Keystroke = _NO_KEY
    _rest: str | None = None  # if it needed no Enter: the rest of the word that it began
    _missed: bool = False  # it was a click that was aimed at another page
    _choice_key: object = None

    def turn_to(self, page: Page) -> None:
        choice_key = (page.choice_key, page.title, page.prompt and page.prompt.label, page.question)
        if choice_key != self._choice_key:
            self._choice_key = choice_key
            self.page_id += 1

    def note(self, stroke: Keystroke) -> None:
        """Judge a key against the one before it, whether or not that was obeyed."""
        press, last, rest = stroke.press, self._last.press, self._rest
        quick, self._last = stroke.at < self._last.at + _REPEAT_SECONDS, stroke
        same = press.is_near(last) if isinstance(press, Click) else press == last
        habit = rest is not None and press == presses.ENTER
        self.is_repeat = quick and (same or habit)
        self.ends_an_answer = bool(quick and rest and (habit or str(press).lower() == rest[0]))
        self._rest = rest[1:] if rest and self.ends_an_answer and not habit else None
        self.is_stale = stroke.page_id != self.page_id

    def entered(self) -> None:
        """Note that the last key did what Enter does. Keys sent with it have not seen how."""
        self.page_id += 1

    def acted(self, rest: str = "") -> None:
        """Note that the last key needed no Enter. One that follows from habit is a repeat."""
        self._rest = rest

    def drops(self, steps: Steps, page: Page) -> bool:
        """Whether to drop these steps. Only what cannot be undone needs to have been meant."""
        if not (self.is_repeat or self.is_stale):
            return False
        if page.question:
            return page.question.grave and actions.YES in steps
        return any(isinstance(step, Fill) or step in page.costly for step in steps)

    def misses(self, stroke: Keystroke, tumbling: bool) -> bool:
        """Note a click, and say whether it was aimed at another page, as a double click may be."""
        last = self._last
        self.note(stroke)
        # A document's buttons can move under one page id, as when a list turns its page.
        moved = getattr(stroke.press, "target", "") != getattr(last.press, "target", "")
        turned = stroke.page_id != last.page_id and not tumbling
        self._missed = self.is_stale or (self.is_repeat and (self._missed or moved or turned))
        return self._missed


@define
class TypedLine:
    """The line on which a screen's commands and talk are typed.

    It follows its caller from page to page, so that no remark is lost to a game's start. Text that
    was talk stays talk until it is edited, whatever the page does meanwhile.
    """

    _slips: SlipFilter
    hot_keys: bool = False
    text: str = ""
    _command: Meaning | None = None  # that the text is, or that the arrows have lit
    _start: Marks | None = None  # to go back to, while the text shows others
    _game: Game | None = None  # in which the text was last read
    _slipped: bool = False  # the last key was dropped

    @property
    def holds_talk(self) -> bool:
        return bool(self.text) and not self._command

    def shown(self, page: Page) -> Typing:
        meant = _NOTHING if page.question else self._meaning(page)
        action = meant.steps[-1] if meant.steps else None
        placeholder = "T talks" if self.hot_keys else "type to talk"
        if self._slipped or not page.keys.talks:
            placeholder = "not so fast" if self._slipped else ""
        by_space = self._space_enters(page) if self.text else action == actions.ROLL
        return Typing(self.text, meant.does, action, by_space, meant.refusal, placeholder)

    def take(self, press: str | Pasted, page: Page) -> Steps:
        self._follow(page)
        self._slipped = False
        if press == presses.ENTER or (press == " " and self._space_enters(page)):
            return self.enter(page)
        text = edited(self.text, press, TALK_LIMIT)
        if text is not None and (self.text or press != " "):
            return self._typed(text.lstrip(), page)
        assert isinstance(press, str)
        if press in _ARROWS and not isinstance(page.body, TableBody):
            self._light(_ARROWS[press], page)
            return (actions.OTHER_KEY,)
        if press == presses.ESCAPE and self._command:
            self.settle()
            return (actions.OTHER_KEY,)
        return self.at_once(page.keys.action_for(press), page)

    def enter(self, page: Page) -> Steps:
        return self._entered(self._meaning(page), page)

    def at_once(self, action: Action, page: Page) -> Steps:
        """Take the action of a click, or of a key that types nothing."""
        if self._slips.drops((action,), page):
            self._slipped = True
            return ()
        if action is not actions.OTHER_KEY:
            self.settle()
        return (action,)

    def settle(self) -> None:
        """Clear a command from the line, and keep any marks that it made. Talk is left as it is."""
        if self._command:
            self.text, self._command, self._start = "", None, None

    def _meaning(self, page: Page) -> Meaning:
        self._follow(page)
        if self._command:
            return self._command
        if not self.text:
            return meaning_of("", page) or _NOTHING
        if not page.keys.talks:
            return _UNHEARD
        full = f" (limit {TALK_LIMIT})" if len(self.text) >= TALK_LIMIT else ""
        # A private message that was put back, or was begun on another page, must not be said.
        return private_message(self.text) or Meaning(f"say it{full}", (Say(self.text),))

    def _follow(self, page: Page) -> None:
        """Forget a command that would now mean something else. Its letters may yet begin a word."""
        command = self._command
        if not command or page.question:
            return
        if command.marks:
            if _game_of(page) is not self._game:
                self.settle()
        elif not self.text:
            if meaning_of_entry(command.steps[0], page) != command:
                self.settle()
        elif self._read(self.text, page) != command:
            self.text, self._command = "" if self.text.isdigit() else self.text, None

    def _typed(self, text: str, page: Page) -> Steps:
        body = page.body
        marks = body.marks if isinstance(body, TableBody) and body.your_turn else None
        start, command = self._start or marks, self._read(text, page) if text else None
        if command and command.one_key and self.hot_keys:
            self._slips.acted()
            return self._entered(command, page)
        made = command.marks if command else None
        self.text, self._command = text, command
        self._start, self._game = start if made else None, _game_of(page)
        wanted = made or start
        return (wanted,) if wanted and wanted != marks else (actions.OTHER_KEY,)

    def _entered(self, meant: Meaning, page: Page) -> Steps:
        if self._slips.drops(meant.steps, page):
            self._slipped = True
            return ()
        if self.text:
            self._slips.entered()
        self.text, self._command, self._start = "", None, None
        return meant.steps or (actions.OTHER_KEY,)

    def _read(self, text: str, page: Page) -> Meaning | None:
        try:
            return meaning_of(text, page, self._start)
        except Refused:
            return None

    def _space_enters(self, page: Page) -> bool:
        if not (self._command and self._command.only_dice and isinstance(page.body, TableBody)):
            return False
        return self.hot_keys or not (page.play and page.play.company)

    def _light(self, step: int, page: Page) -> None:
        """Light the next entry, or the one before, unless talk has the line."""
        if self.holds_talk:
            return
        keys = page.keys.few or page.keys.on_bars
        entries = [key.action for key in keys if key.action and key.action != actions.TALK]
        if isinstance(page.body, LobbyBody):
            menu = [item.key.action for item in page.body.menu if item.key.action]
            numbered = map(Open, range(len(page.body.numbered)))
            entries = list(dict.fromkeys([*menu, *entries, *numbered]))
        lit = self._command.steps[0] if self._command else None
        at = entries.index(lit) + step if lit in entries else min(step, 0)
        self.text, self._command = "", meaning_of_entry(entries[at % len(entries)], page)


def _game_of(page: Page) -> Game | None:
    return page.body.cards.game if isinstance(page.body, TableBody) else None


class ScreenInput:
    """Makes actions of a screen's keys and clicks."""

    __slots__ = ("_declined_by", "_terminal", "line", "slips", "trail")

    def __init__(self, terminal: Terminal, trail: Trail | None = None) -> None:
        self._terminal = terminal
        self._declined_by: Keystroke | None = None
        self.slips = SlipFilter()
        self.line = TypedLine(self.slips)
        self.trail = trail  # of a browser

    def with_line(self, page: Page) -> Page:
        """The page as it is to be drawn."""
        if page.prompt or not page.keys.has_line:
            return page
        return Page(*page[:-1], self.line.shown(page))  # which is quicker than `_replace`

    def take(self, page: Page, notices: Notices, rendering: Rendering) -> Steps:
        """What the next input that waits means on this page."""
        self.slips.turn_to(page)
        if not self.trail:
            return self._take(page, notices, rendering)
        if (press := self._terminal.keys[0].press) in (presses.GO_BACK, presses.GO_FORWARD):
            self._terminal.keys.popleft()
            way = self.trail.back if press == presses.GO_BACK else self.trail.forward
            self.line.settle()
            return (action,) if (action := way(page)) else ()
        if steps := self._take(page, notices, rendering):
            self.trail.took(steps[-1], page)
        return steps

    def _take(self, page: Page, notices: Notices, rendering: Rendering) -> Steps:
        stroke = self._terminal.keys[0]
        if stroke is not self._declined_by and _types_past_a_question(stroke.press, page):
            self._declined_by = stroke  # which stays, to be typed once the question has gone
            return (actions.NO,)
        self._terminal.keys.popleft()
        press = stroke.press
        if isinstance(press, Click):
            action = rendering.action_at(press, self.with_line(page), notices)
            return self._clicked(stroke, _as_clicked(action, press, page), page)
        self.slips.note(stroke)
        if isinstance(press, Submitted):  # a double tap must not count as two wrong passwords
            return () if self.slips.is_repeat else _whole_login(press, page.prompt)
        if self.slips.ends_an_answer and page.keys.has_line and not page.question:
            return ()
        if press == presses.SWITCH_LINES:
            return (actions.LINES_OR_SCREEN,)
        if press == presses.REDRAW:
            self._terminal.redraw()
            return ()
        if press in _PAGING and (
            to := rendering.scrolling(_PAGING[press], self.with_line(page), notices)
        ):
            return (to,)
        if press == presses.TAB and notices.invited:
            return (actions.SEE_INVITATION,)
        if page.prompt and not page.question:
            return (_at_prompt(press, page.prompt),)
        if page.keys.has_line and not page.question:
            return self.line.take(press, page)
        steps = () if isinstance(press, Pasted) else (page.active_keys.action_for(press),)
        self.slips.acted(_REST_OF.get(steps, "") if page.question else "")
        return () if self.slips.drops(steps, page) else steps

    def _clicked(self, stroke: Keystroke, action: Action | None, page: Page) -> Steps:
        if self.slips.misses(stroke, page.tumbling) or action is None:
            return ()
        if isinstance(action, Hold) and self.slips.is_repeat:  # which would undo the first
            return ()
        if isinstance(action, Scroll):
            return (action,)
        if action is actions.ENTER_LINE:
            return self.line.enter(page)
        return self.line.at_once(action, page)


def _types_past_a_question(press: Press, page: Page) -> bool:
    """Whether it is text for the line behind the question, which it therefore declines."""
    if not (page.question and page.keys.has_line) or isinstance(press, Click | Submitted):
        return False
    if isinstance(press, Pasted):
        return True
    return (
        len(press) == 1 and press != " " and page.active_keys.action_for(press) is actions.OTHER_KEY
    )


def _at_prompt(press: str | Pasted, prompt: Prompt) -> Action:
    """What a key does at a prompt. Only prose takes more than the first line of a paste."""
    if isinstance(press, Pasted):
        return Typed(press if prompt.prose else Pasted(press.text.strip("\n").partition("\n")[0]))
    if (action := PROMPT_KEYS.action_for(press)) is not actions.OTHER_KEY:
        return action
    if prompt.secret and press == presses.ERASE_WORD:  # which would show where its spaces are
        return Typed(presses.ERASE_LINE)
    return Typed(press)


def _whole_login(form: Submitted, prompt: Prompt | None) -> Steps:
    """The answers in a login form, as far as it is filled. The handle may have been edited."""
    if not (prompt and prompt.field):
        return ()
    answers = map(Answer, takewhile(bool, form), LoginField)
    return (*answers,) if prompt.field is LoginField.HANDLE else (actions.BACK, *answers)


def _as_clicked(action: Action | None, click: Click, page: Page) -> Action | None:
    """What a click asks for. A mouse scores a box that pays, but a finger may miss, and picks."""
    if isinstance(action, Choose):
        return Choose(action.place, click.choice)
    if not (isinstance(action, Pick) and isinstance(page.body, TableBody)) or click.tapped:
        return action
    cards = page.body.cards
    box = cards.game.rules.boxes[action.place].id
    return Fill(box) if cards.game.options.get(box) and not cards.tumbling else action
