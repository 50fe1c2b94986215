"""The line of a screen that has talk: what is typed on it, and what Enter will do with that."""

from doorserver.errors import Refused
from doorserver.model.messages import TALK_LIMIT
from doorserver.pages.actions import OTHER_KEY, ROLL, TALK, Action, Marks, Open, Say
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Page, Typing
from doorserver.pages.presses import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP
from doorserver.pages.table import Play, TableBody
from doorserver.render.input.grammar import Meaning, meaning_of, meaning_of_entry
from doorserver.render.input.keyboard import action_of, edited
from doorserver.render.input.slips import SlipFilter
from doorserver.rules.game import Game
from doorserver.term.keys import Pasted

Steps = tuple[Action, ...]

_ARROWS = {UP: -1, LEFT: -1, DOWN: 1, RIGHT: 1}
_NOTHING = Meaning()
_UNHEARD = Meaning(refusal="Nobody can hear you here.")


class TypedLine:
    """It follows its caller from page to page, so that no remark is lost to a game's start.

    Text that was talk stays talk until it is edited, whatever the page does meanwhile.
    """

    __slots__ = ("_command", "_game", "_slipped", "_slips", "_start", "hot_keys", "text")

    def __init__(self, slips: SlipFilter) -> None:
        self._slips = slips
        self.hot_keys = False
        self.text = ""
        self._command: Meaning | None = None  # that the text is, or that the arrows have lit
        self._start: Marks | None = None  # to go back to, while the text shows others
        self._game: Game | None = None  # in which the text was last read
        self._slipped = False  # the last key was dropped

    @property
    def holds_talk(self) -> bool:
        return bool(self.text) and not self._command

    def shown(self, page: Page) -> Typing:
        meant = _NOTHING if page.question else self._meaning(page)
        action = meant.steps[-1] if meant.steps else None
        placeholder = "T talks" if self.hot_keys else "type to talk"
        if self._slipped or page.keys.action_for("T") != TALK:
            placeholder = "not so fast" if self._slipped else ""
        by_space = self._space_enters(page) if self.text else action == ROLL
        return Typing(self.text, meant.does, action, by_space, meant.refusal, placeholder)

    def take(self, press: str | Pasted, page: Page) -> Steps:
        self._follow(page)
        self._slipped = False
        if press == ENTER or (press == " " and self._space_enters(page)):
            return self.enter(page)
        if (text := edited(self.text, press, TALK_LIMIT)) is not None and (
            self.text or text != " "
        ):
            return self._typed(text.lstrip(), page)
        assert isinstance(press, str)
        if press in _ARROWS and not isinstance(page.body, TableBody):
            self._light(_ARROWS[press], page)
            return (OTHER_KEY,)
        if press == ESCAPE and self._command:
            self.settle()
            return (OTHER_KEY,)
        return self.at_once(action_of(press, page.keys), page)

    def enter(self, page: Page) -> Steps:
        return self._entered(self._meaning(page), page)

    def at_once(self, action: Action, page: Page) -> Steps:
        """For a click, or a key that types nothing."""
        if self._slips.drops((action,), page):
            self._slipped = True
            return ()
        if action is not OTHER_KEY:
            self.settle()
        return (action,)

    def settle(self) -> None:
        """A command leaves the line, and any marks that it made stay. Talk is left as it is."""
        if self._command:
            self.text, self._command, self._start = "", None, None

    def _meaning(self, page: Page) -> Meaning:
        self._follow(page)
        if self._command:
            return self._command
        if not self.text:
            return meaning_of("", page) or _NOTHING
        if page.keys.action_for("T") != TALK:
            return _UNHEARD
        full = f" (limit {TALK_LIMIT})" if len(self.text) >= TALK_LIMIT else ""
        return Meaning(f"say it{full}", (Say(self.text),))

    def _follow(self, page: Page) -> None:
        """A command never comes to mean anything else. Its letters may yet be a word's start."""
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
        return (wanted,) if wanted and wanted != marks else (OTHER_KEY,)

    def _entered(self, meant: Meaning, page: Page) -> Steps:
        if self._slips.drops(meant.steps, page):
            self._slipped = True
            return ()
        if self.text:
            self._slips.entered()
        self.text, self._command, self._start = "", None, None
        return meant.steps or (OTHER_KEY,)

    def _read(self, text: str, page: Page) -> Meaning | None:
        try:
            return meaning_of(text, page, self._start)
        except Refused:
            return None

    def _space_enters(self, page: Page) -> bool:
        if not (self._command and self._command.only_dice and isinstance(page.body, TableBody)):
            return False
        beside = page.body.beside
        return self.hot_keys or not (isinstance(beside, Play) and beside.company)

    def _light(self, step: int, page: Page) -> None:
        """The next entry, or the one before. Talk keeps the line."""
        if self.holds_talk:
            return
        keys = (key for bar in page.keys.bars for key in bar)
        entries = [key.action for key in keys if key.action and key.action != TALK]
        if isinstance(page.body, LobbyBody):
            menu = [item.key.action for item in page.body.menu if item.key.action]
            numbered = map(Open, range(len(page.body.numbered)))
            entries = list(dict.fromkeys([*menu, *entries, *numbered]))
        lit = self._command.steps[0] if self._command else None
        at = entries.index(lit) + step if lit in entries else min(step, 0)
        self.text, self._command = "", meaning_of_entry(entries[at % len(entries)], page)


def _game_of(page: Page) -> Game | None:
    return page.body.cards.game if isinstance(page.body, TableBody) else None
