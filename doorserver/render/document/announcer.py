"""What a screen reader is told without being asked: only what is new."""

from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import Factory, define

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
from doorserver.render.document.elements import as_json
from doorserver.render.document.parts import for_buttons
from doorserver.render.phrases import CHEER
from doorserver.text import visible


@define
class Announcer:
    """Follows the pages that a caller is shown, and finds the sentences that are new on each."""

    _title: str | None = None
    _steady: object = None
    _said: Counter[str] = Factory(Counter)
    _label: str = ""  # what was last said of the typed line
    _count: int = 0  # announcements are numbered, as the same words may come again
    _latest: str = "[0,[]]"

    def follow(self, page: Page, notices: Notices, steady: object) -> str:
        """The JSON of the latest sentences. `steady` is the same while only the line changes."""
        if page.tumbling:
            return self._latest
        new = [] if steady is self._steady else self._news(page, notices)
        typing, label = page.typing, ""
        if typing and (typing.text or typing.action is not ROLL):
            label = typing.refusal or typing.label
        new += [label] if label and label != self._label else []
        self._steady, self._label = steady, label
        if new:
            self._count += 1
            self._latest = as_json([self._count, new])
        return self._latest

    def _news(self, page: Page, notices: Notices) -> list[str]:
        """The new sentences. On a new page, what was there before the caller came is not news."""
        background = Counter(_background(page))
        if page.title != self._title:
            banner = self._said & Counter([notices.banner])  # which follows the caller
            self._title, self._said = page.title, background + banner
        background.update(_foreground(page, notices))
        said, self._said = self._said, background
        new = (text for text, count in background.items() for _ in range(count - said.get(text, 0)))
        return [words for text in new if (words := visible(for_buttons(text)))]


def _background(page: Page) -> Iterator[str]:
    match body := page.body:
        case TableBody(beside=Play(talk=talk) | GameOver(talk=talk)) | LobbyBody(wall=talk):
            yield from _spoken(talk)
    for block in body.every if isinstance(body, Blocks) else ():
        match block:
            case Talk(remarks):
                yield from _spoken(remarks)
            case Choices(options, are_settings=True):
                yield from (f"{option.key.label}: {option.text}" for option in options)
            case Facts(facts):
                yield from (f"{fact.term}: {fact.meaning}" for fact in facts)


def _spoken(remarks: Iterable[Remark]) -> Iterator[str]:
    return (f"{remark.name}: {remark.text}" if remark.name else remark.text for remark in remarks)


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
            yield from (text for text, action, item in news if action or item in page.tells)
    if page.prompt:
        yield page.prompt.label
