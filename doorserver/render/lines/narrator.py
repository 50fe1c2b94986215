"""Says of each page only what this caller has not heard."""

from collections.abc import Hashable, Iterable, Sequence

from doorserver.model.cues import Hands, worded
from doorserver.model.news import Remark
from doorserver.pages.blocks import Blocks, Bookmark, Item, ListBody
from doorserver.pages.bodies import ArtBody, LobbyBody, PictureBody, TitleBody
from doorserver.pages.columns import Column
from doorserver.pages.page import Body, Notices, Page
from doorserver.pages.table import GameOver, Play, TableBody
from doorserver.render.lines import blocks, lobby, table
from doorserver.render.lines.blocks import Said, Script, key_bar, remark_said, sentence
from doorserver.render.rendering import Rendering
from doorserver.term.caps import TerminalCaps
from doorserver.term.style import GREY, LIGHT_CYAN, YELLOW
from doorserver.term.terminal import Speech, Utterance
from doorserver.text import counted

_PROMPT = "> "
_CATCHING_UP = 3  # remarks, for a caller who has just come, or has fallen behind
_PAGE_ITEMS = 10
_REMEMBERED = 128  # remarks: more than a table's talk and the lobby's together


class Narrator(Rendering):
    """Says what is new on each page. The reader tells it what was typed, and what to answer."""

    def __init__(self, caps: TerminalCaps) -> None:
        super().__init__(caps)
        self.typed = ""  # of a line that is not finished
        self.answers: list[str] = []  # to the last line, which are said before any news
        self.was_talk = False  # so the last line comes back by itself, though perhaps not at once
        self._entered: str | None = None  # a line that has had no answer yet
        self._screen: object = None
        self._body: Body | None = None
        self._note = ""  # the last that was said
        self._was_asked = self._is_behind = False
        self._said: set[Hashable] = set()
        self._said_once: set[Hashable] = set()
        self._heard: dict[int, Remark] = {}  # by identity, as the same words may be said twice

    @property
    def owes_an_answer(self) -> bool:
        return self._entered is not None

    def entered(self, typed: str) -> None:
        self._entered, self.typed = typed, ""

    def start_again(self) -> None:
        self._screen = None

    def fell_behind(self) -> None:
        self._is_behind = True

    def has_said(self, topic: Hashable) -> bool:
        return topic in self._said

    def draw(self, page: Page, notices: Notices) -> Speech:
        new = [*map(Said, self.answers), *self._news(page, notices)]
        if self.owes_an_answer and not (new or page.prompt or self.was_talk):
            new = [_reminder(page, may_be_refused=bool(self._entered) and not self._was_asked)]
        self._was_asked = bool(page.question)
        entered, self._entered, self.answers, self.was_talk = self._entered, None, [], False
        spoken = (Utterance(worded(said.text, Hands.LINES), said.style) for said in new)
        lines = tuple(utterance for utterance in spoken if utterance.text)
        if prompt := page.prompt:
            typed = prompt.text + self.typed
            return Speech(lines, f"{prompt.label} ", typed, entered, prompt.secret)
        # A prompt between each two moves of the others would only be read out.
        only_listens = page.play and not (page.play.your_turn or page.question or self.typed)
        return Speech(lines, "" if only_listens else _PROMPT, self.typed, entered)

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        count = 1 if items and isinstance(items[0], Blocks) else _PAGE_ITEMS
        return Bookmark(start.item + count) if items[count:] else None

    def skips(self, page: Page) -> bool:
        return page.tumbling or isinstance(page.body, ArtBody | PictureBody)

    def _news(self, page: Page, notices: Notices) -> list[Said]:
        screen = _screen_of(page)
        if arriving := screen != self._screen:
            self._screen, self._body, self._said = screen, None, set()
        parts = list(_script(page, notices, self._body, self._note))
        unheard = self._unheard(part for part in parts if isinstance(part, Remark))
        news, said, missed = [], set(), []
        if arriving:
            missed = unheard[:-_CATCHING_UP]
        elif self._is_behind:
            missed = [remark for remark in unheard if remark.player][:-_CATCHING_UP]
            news += [Said(_summed_up(missed))] if missed else []
        to_read, self._is_behind = set(map(id, unheard)) - set(map(id, missed)), False
        for part in parts:
            if isinstance(part, Remark):
                if id(part) in to_read:
                    news.append(remark_said(part))
            elif part.heard or part.identity in self._said or part.identity in self._said_once:
                said.add(part.identity)
            elif part.text.strip() and (arriving or not part.background):
                said.add(part.identity)
                news.append(part)
                if part.once:
                    self._said_once.add(part.identity)
        self._body, self._said, self._note = page.body, said, page.note or self._note
        return news

    def _unheard(self, remarks: Iterable[Remark]) -> list[Remark]:
        """Those of the remarks that have not been heard. From now on they count as heard."""
        unheard = []
        for remark in remarks:
            if not self._heard.pop(id(remark), None):
                unheard.append(remark)
            self._heard[id(remark)] = remark
        while len(self._heard) > _REMEMBERED:
            del self._heard[next(iter(self._heard))]
        return unheard


def _summed_up(missed: Sequence[Remark]) -> str:
    first, *others = dict.fromkeys(remark.name for remark in missed)
    by = f"{first} and {counted(len(others), 'other')}" if others else first
    return f"You missed at least {counted(len(missed), 'remark')}, by {by}."


def _script(page: Page, notices: Notices, before: Body | None, old_note: str) -> Script:
    """All that a page has to say, the most needed first.

    `before` is this screen's body as it was last spoken, unless the caller has just come. One who
    comes back to a page is spared the note that they heard there.
    """
    body = page.body
    at_a_game = isinstance(body, TableBody) and isinstance(body.beside, Play | GameOver)
    yield Said(f"{sentence(page.title)} {'' if at_a_game else sentence(page.detail)}", LIGHT_CYAN)
    if not isinstance(body, TableBody):
        yield Said(page.status)
    match body:
        case TableBody():
            yield from table.table(page, body, before if isinstance(before, TableBody) else None)
        case ListBody():
            yield from blocks.list_page(body, before if isinstance(before, ListBody) else None)
        case Blocks():
            yield from blocks.blocks(body.every)
        case LobbyBody():
            yield from lobby.lobby(body)
        case TitleBody():
            yield from lobby.title(body)
    yield Said(page.note, YELLOW, heard=before is None and page.note == old_note)
    if isinstance(body, LobbyBody):
        yield Said(sentence(notices.time_left), background=True)
    elif notices.seat_held:
        yield Said("Your seat is held.", background=True)
    if not (at_a_game or page.prompt or page.question):
        yield Said(key_bar(page.keys))
    yield Said(notices.banner, YELLOW)
    if page.question:
        yield Said(f"{page.question.text} {key_bar(page.question.keys)}", YELLOW)


def _screen_of(page: Page) -> object:
    body = page.body
    return type(body), page.title, body.cards.names if isinstance(body, TableBody) else ()


def _reminder(page: Page, may_be_refused: bool) -> Said:
    """What to say after a line that has changed nothing, which must not be met with silence."""
    if page.note and may_be_refused:
        return Said(page.note, YELLOW)
    return Said(page.status or sentence(page.title), GREY)
