"""Takes a caller's input a line at a time. Nothing in a line acts before its Enter."""

from doorserver.errors import Refused
from doorserver.model.news import TALK_LIMIT
from doorserver.pages import actions
from doorserver.pages.actions import Action, Answer, Open, Say
from doorserver.pages.bodies import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.presses import DOWN, ENTER, REDRAW, SWITCH_LINES, TAB, UP, Pasted, edited
from doorserver.pages.table import TableBody
from doorserver.render.grammar import meaning_of
from doorserver.render.lines import replies
from doorserver.render.lines.lobby import numbering
from doorserver.render.lines.narrator import Narrator
from doorserver.term.terminal import Keystroke, Terminal

LINE_LIMIT = 256  # characters; the rest of a longer line is dropped
_RECALLING = (UP, DOWN)  # elsewhere they bring back the last line, so here they must not pick a box
_AGAIN = ("again", "look", "repeat")


class LineReader:
    def __init__(self, terminal: Terminal, narrator: Narrator) -> None:
        self._terminal, self._narrator = terminal, narrator

    @property
    def owes_an_answer(self) -> bool:
        return self._narrator.owes_an_answer

    def hand_back(self) -> None:
        """Leave an unfinished line for whatever reads next: as text, and never as keys."""
        if text := self._narrator.typed:
            terminal = self._terminal
            terminal.keys.appendleft(Keystroke(Pasted(text), terminal.edition, terminal.now()))
            terminal.wake()

    def take(self, page: Page, notices: Notices) -> tuple[Action, ...]:
        """What the next whole line means, or the next key that types nothing."""
        keys, narrator = self._terminal.keys, self._narrator
        while keys and (text := edited(narrator.typed, keys[0].press, LINE_LIMIT)) is not None:
            narrator.typed = text
            keys.popleft()
        if not keys:
            return ()
        stroke = keys.popleft()
        if stroke.press == ENTER:
            return self._entered(narrator.typed, page, notices)
        if not narrator.typed and keys and keys[0] == stroke._replace(press=ENTER):
            keys.popleft()  # netcat can send no key without one
        return self._pressed(stroke.press, page, notices) if isinstance(stroke.press, str) else ()

    def _pressed(self, press: str, page: Page, notices: Notices) -> tuple[Action, ...]:
        if press == SWITCH_LINES:
            return (actions.LINES_OR_SCREEN,)
        if press == REDRAW:
            self._narrator.start_again()
        elif press == TAB and notices.invited:
            return (actions.SEE_INVITATION,)
        elif press not in _RECALLING:
            return (page.active_keys.action_for(press),)
        return ()

    def _entered(self, line: str, page: Page, notices: Notices) -> tuple[Action, ...]:
        narrator, prompt = self._narrator, None if page.question else page.prompt
        narrator.entered("" if prompt and prompt.secret else line)
        if prompt:
            if line and prompt.prose:
                self._talked(line, prompt.limit)
            return (Answer(line),)
        try:
            steps = self._steps_of(line, page, notices)
        except Refused as refusal:
            narrator.answer(str(refusal))
            return ()
        match steps:
            case (Say(text),):
                self._talked(text, TALK_LIMIT)
            case (Open(row),) if isinstance(page.body, LobbyBody):
                if not narrator.has_said(numbering(page.body, row)):
                    narrator.answer("The numbers have changed.")
                    narrator.start_again()
                    return ()
        return steps

    def _steps_of(self, line: str, page: Page, notices: Notices) -> tuple[Action, ...]:
        body = page.body
        if not line and isinstance(body, TableBody) and body.your_turn and body.cards.game.dice:
            return ()  # here nothing has said what Enter will do
        if line.strip().lower() in _AGAIN:
            self._narrator.start_again()
            return ()
        if answer := replies.answer_to(line, page):
            self._narrator.answer(*answer)
            return ()
        if meant := meaning_of(line, page):
            return meant.steps
        return replies.best_guess(line, page, notices) if line.strip() else (actions.OTHER_KEY,)

    def _talked(self, text: str, limit: int) -> None:
        self._narrator.talked()
        if len(text) > limit:
            self._narrator.answer(f"Only the first {limit} characters were taken.")
