"""What a screen reader is told without being asked: only what is new."""

from collections import Counter
from collections.abc import Iterable, Iterator

from doorserver.model.messages import Remark
from doorserver.pages.actions import ROLL
from doorserver.pages.bodies import FormBody, SeatsBody
from doorserver.pages.lists import ListBody
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.results import SheetBody
from doorserver.pages.table import NEW_RECORD, Annotation, Finale, GameOver, Play, Puzzle, TableBody
from doorserver.render.document.touch import for_touch
from doorserver.render.grid.table.side import HURRY_SECONDS
from doorserver.render.phrases import CHEER
from doorserver.text import visible


class Announcer:
    __slots__ = ("_said", "_title", "latest")

    def __init__(self) -> None:
        self._title: str | None = None
        self._said = Counter[str]()
        self.latest: tuple[int, list[str]] = (0, [])  # numbered, as the same words may come again

    def follow(self, page: Page, notices: Notices) -> None:
        """On a new page, what was there before the caller came is not news."""
        if isinstance(page.body, TableBody) and page.body.cards.tumbling:
            return
        background = Counter(_background(page))
        foreground = Counter(map(for_touch, _foreground(page, notices)))
        if page.title != self._title:
            banner = self._said & Counter([for_touch(notices.banner)])  # which follows the caller
            self._title, self._said = page.title, background + banner
        now = background + foreground
        if new := [visible(it) for it in (now - self._said).elements() if it]:
            self.latest = (self.latest[0] + 1, new)
        self._said = now


def _background(page: Page) -> Iterable[str]:
    match page.body:
        case TableBody(beside=Play(talk=talk) | GameOver(talk=talk)) | SheetBody(talk=talk):
            return _spoken(talk)
        case LobbyBody(wall=wall):
            return _spoken(wall)
        case FormBody(settings=settings):
            return (f"{key.label}: {value}" for key, value in settings)
        case SeatsBody(places=places, talk=talk):
            return (*(f"{it.label}: {it.text}" for it in places), *_spoken(talk))
    return ()


def _spoken(remarks: Iterable[Remark]) -> Iterator[str]:
    for it in remarks:
        yield f"{it.name}: {it.text}" if it.name else it.text


def _foreground(page: Page, notices: Notices) -> Iterator[str]:
    yield from (page.title, page.status, page.note, notices.banner)
    match page.body:
        case TableBody(beside=Play() as play, clock=clock):
            if play.cheer:
                yield CHEER
            if play.hint:
                yield f"Hint: {play.hint[0].choice}."
            if play.your_turn and clock is not None and clock <= HURRY_SECONDS:
                yield "Your clock has nearly run out."
        case TableBody(beside=GameOver(verdict=verdict, finale=finale)):
            yield verdict.value
            if finale is Finale.RECORD:
                yield NEW_RECORD
        case TableBody(beside=Annotation(story=story, better=better)):
            yield f"{story} Better: {better}." if better else story
        case TableBody(beside=Puzzle(story=story, answers=answers)):
            yield f"{story} Best: {answers[0].choice}." if answers else story
        case ListBody() as body:
            yield f"{body.tabs[body.tab]}, page {body.page}"
        case LobbyBody(news=news):
            yield from (it.text for it in news if it.action or it.item in page.tells)
    if page.typing and (page.typing.text or page.typing.action != ROLL):
        yield page.typing.refusal or page.typing.label
    if page.prompt:
        yield page.prompt.label
