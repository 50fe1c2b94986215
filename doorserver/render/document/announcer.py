"""What a screen reader is told without being asked: only what is new."""

from collections import Counter
from collections.abc import Iterable, Iterator

from doorserver.model.news import Remark
from doorserver.pages.actions import ROLL
from doorserver.pages.blocks import Blocks, Choices, Facts, ListBody, Talk
from doorserver.pages.bodies import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.table import (
    HURRY_SECONDS,
    NEW_RECORD,
    Annotation,
    Finale,
    GameOver,
    Play,
    Puzzle,
    TableBody,
)
from doorserver.render.document.parts import as_json, for_buttons
from doorserver.render.phrases import CHEER
from doorserver.text import visible


class Announcer:
    __slots__ = ("_count", "_latest", "_line", "_said", "_steady", "_title")

    def __init__(self) -> None:
        self._title: str | None = None
        self._steady: object = None
        self._said, self._line = Counter[str](), ""
        self._count, self._latest = 0, "[0,[]]"  # numbered, as the same words may come again

    def follow(self, page: Page, notices: Notices, steady: object) -> str:
        """The JSON of the latest sentences. `steady` is the same while only the line changes."""
        if page.tumbling:
            return self._latest
        new = [] if steady is self._steady else self._news(page, notices)
        typing, line = page.typing, ""
        if typing and (typing.text or typing.action is not ROLL):
            line = typing.refusal or typing.label
        new += [line] if line and line != self._line else []
        self._steady, self._line = steady, line
        if new:
            self._count += 1
            self._latest = as_json([self._count, new])
        return self._latest

    def _news(self, page: Page, notices: Notices) -> list[str]:
        """On a new page, what was there before the caller came is not news."""
        background = Counter(_background(page))
        if page.title != self._title:
            banner = self._said & Counter([notices.banner])  # which follows the caller
            self._title, self._said = page.title, background + banner
        background.update(_foreground(page, notices))
        said, self._said = self._said, background
        new = (it for it, count in background.items() for _ in range(count - said.get(it, 0)))
        return [words for it in new if (words := visible(for_buttons(it)))]


def _background(page: Page) -> Iterator[str]:
    match body := page.body:
        case TableBody(beside=Play(talk=talk) | GameOver(talk=talk)) | LobbyBody(wall=talk):
            yield from _spoken(talk)
    for block in body.every if isinstance(body, Blocks) else ():
        match block:
            case Talk(remarks):
                yield from _spoken(remarks)
            case Choices(options, are_settings=True):
                yield from (f"{it.key.label}: {it.text}" for it in options)
            case Facts(facts):
                yield from (f"{fact.term}: {fact.meaning}" for fact in facts)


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
            yield from (play.why.reason if play.why else "", play.chances)
            if play.your_turn and clock is not None and clock <= HURRY_SECONDS:
                yield "Your clock has nearly run out."
        case TableBody(beside=GameOver(verdict=verdict, finale=finale)):
            yield verdict.value
            if finale is Finale.RECORD:
                yield NEW_RECORD
        case TableBody(beside=Annotation(story=story, verdict=words, why=why)):
            yield f"{story} {words} {why.reason}" if why else story
        case TableBody(beside=Puzzle(story=story, answers=answers, why=why)):
            yield f"{story} Best: {answers[0].choice}." if answers else story
            yield why.reason if why else ""
        case ListBody() as body:
            yield f"{body.tabs[body.tab]}, page {body.page}"
        case LobbyBody(news=news):
            yield from (it.text for it in news if it.action or it.item in page.tells)
    if page.prompt:
        yield page.prompt.label
