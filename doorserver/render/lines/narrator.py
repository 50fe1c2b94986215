"""Says of each page only what this caller has not heard."""

from collections.abc import Hashable, Iterable, Sequence

from doorserver.model.messages import Remark
from doorserver.pages.bodies import ArtBody
from doorserver.pages.columns import Column
from doorserver.pages.lists import Bookmark, Item
from doorserver.pages.page import Body, Notices, Page
from doorserver.pages.pictures import PictureBody
from doorserver.pages.table import Play, TableBody
from doorserver.render.lines import lists
from doorserver.render.lines.said import Said, for_the_ear, remark_said, sentence
from doorserver.render.lines.script import script
from doorserver.render.rendering import Rendering
from doorserver.term.look import Look
from doorserver.term.showable import Speech, Utterance
from doorserver.term.style import GREY, YELLOW

PROMPT = "> "
_CATCHING_UP = 3  # remarks, for a caller who has just come
_REMEMBERED = 128  # remarks: more than a table's talk and the lobby's together


class Narrator(Rendering):
    """The line reader tells it what has been typed, and gives it the answers to questions."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.typed = ""  # of a line that is not finished
        self._entered: str | None = None  # a line that has had no answer yet
        self._was_talk = False  # which comes back by itself, though perhaps not at once
        self._answer: list[str] = []
        self._screen: object = None
        self._body: Body | None = None
        self._note = ""  # the last that was said
        self._was_asked = False
        self._said: set[Hashable] = set()
        self._said_once: set[Hashable] = set()
        self._heard: dict[int, Remark] = {}  # by identity, as the same words may be said twice

    @property
    def owes_an_answer(self) -> bool:
        return self._entered is not None

    def entered(self, line: str) -> None:
        self._entered, self.typed = line, ""

    def talked(self) -> None:
        self._was_talk = True

    def answer(self, *sentences: str) -> None:
        self._answer += sentences

    def start_again(self) -> None:
        self._screen = None

    def has_said(self, topic: Hashable) -> bool:
        return topic in self._said

    def draw(self, page: Page, notices: Notices) -> Speech:
        new = [*map(Said, self._answer), *self._news(page, notices)]
        if self.owes_an_answer and not (new or page.prompt or self._was_talk):
            new = [_reminder(page, may_be_refused=bool(self._entered) and not self._was_asked)]
        self._was_asked = bool(page.question)
        entered, self._entered, self._answer, self._was_talk = self._entered, None, [], False
        lines = tuple(
            Utterance(it.text if it.verbatim else for_the_ear(it.text), it.style)
            for it in new
            if it.text
        )
        if prompt := page.prompt:
            typed = prompt.text + self.typed
            return Speech(lines, f"{prompt.label} ", typed, entered, prompt.secret)
        return Speech(
            lines, PROMPT if self.typed or _wants_a_line(page) else "", self.typed, entered
        )

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        return lists.next_page(items, start)

    def skips(self, page: Page) -> bool:
        body = page.body
        tumbling = isinstance(body, TableBody) and body.cards.tumbling
        return tumbling or isinstance(body, ArtBody | PictureBody)

    def _news(self, page: Page, notices: Notices) -> list[Said]:
        screen = _screen_of(page)
        if arriving := screen != self._screen:
            self._screen, self._body, self._said = screen, None, set()
        parts = list(script(page, notices, self._body, self._note))
        unheard = self._unheard(it for it in parts if isinstance(it, Remark))
        to_read = set(map(id, unheard[-_CATCHING_UP:] if arriving else unheard))
        news, said = [], set()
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
        """From now on they count as heard."""
        unheard = []
        for remark in remarks:
            if not self._heard.pop(id(remark), None):
                unheard.append(remark)
            self._heard[id(remark)] = remark
        while len(self._heard) > _REMEMBERED:
            del self._heard[next(iter(self._heard))]
        return unheard


def _screen_of(page: Page) -> object:
    body = page.body
    return type(body), page.title, body.cards.names if isinstance(body, TableBody) else ()


def _reminder(page: Page, may_be_refused: bool) -> Said:
    """A line that has changed nothing must not be met with silence."""
    if page.note and may_be_refused:
        return Said(page.note, YELLOW)
    return Said(page.status or sentence(page.title), GREY)


def _wants_a_line(page: Page) -> bool:
    """A prompt between each two moves of the others would only be read out."""
    beside = page.body.beside if isinstance(page.body, TableBody) else None
    return bool(page.question) or not isinstance(beside, Play) or beside.your_turn
