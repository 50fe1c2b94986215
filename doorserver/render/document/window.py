"""A page as a document: its body, between the title and the keys, and under any dialog."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from doorserver.pages.actions import (
    BACK,
    CONFIRM,
    NEXT_PAGE,
    OTHER_KEY,
    SEE_INVITATION,
    Action,
    Answer,
)
from doorserver.pages.blocks import Blocks, ListBody, OwnOptions
from doorserver.pages.bodies import ArtBody, LobbyBody, Passage, PictureBody, TitleBody
from doorserver.pages.page import Notices, Page, Typing
from doorserver.pages.presses import ENTER
from doorserver.pages.table import TableBody
from doorserver.render.document import blocks, forms, parts, table
from doorserver.render.document.announcer import Announcer
from doorserver.render.document.elements import Child, Node, as_json, el, place_of
from doorserver.render.document.lobby import NEWS_ITEMS, lobby
from doorserver.render.document.parts import Sections
from doorserver.render.phrases import AIM
from doorserver.render.rendering import Memo, Rendering
from doorserver.rules.game import NONE_HELD
from doorserver.term.caps import TerminalCaps
from doorserver.term.keys import Click
from doorserver.term.terminal import Document
from doorserver.text import capitalised

_LOGO = el("img.logo", src="static/logo.svg", alt="Yacht-Zee! Five dice, three rolls.")
_SUNSET = el("img.logo", src="static/sunset.svg", alt="A yacht sails into the sunset.")
_ANY_TYPING = Typing()
_STEPS = (
    ("Roll", " the dice, up to three times."),
    ("Tap dice", " to hold them between rolls."),
    ("Tap a box", " to pick it, and then the Score button."),
)
_PAYS = "The lit numbers show what each box would pay. Help has the rules."

_Steady = tuple[Node, dict[str, str]]  # all but the dice and the line, with the JSON of its parts


class DocumentRendering(Rendering):
    """Draws pages as documents. The dice and the line, which change most, are made apart."""

    __slots__ = ("_announcer", "_memo")

    def __init__(self, caps: TerminalCaps) -> None:
        super().__init__(caps)
        self._announcer, self._memo = Announcer(), Memo()

    def draw(self, page: Page, notices: Notices) -> Document:
        (_, steady), changing = self._memo(self._drawn, page, notices)
        document = {"say": self._announcer.follow(page, notices, steady), "lit": "[]"}
        for node in changing:
            document.update(node.parts)
        if page.typing and page.typing.action and not isinstance(page.body, TableBody):
            taps = self._taps(page, notices)
            lit = [name for name, action in taps if action == page.typing.action]
            document["lit"] = as_json(lit)
        return Document(document, steady)

    def action_at(self, click: Click, page: Page, notices: Notices) -> Action | None:
        """What a tap asks for. A prompt takes the taps from the page behind it, as it does keys."""
        dialog = _dialog(page)
        taps = dialog.taps if dialog else self._taps(page, notices)
        action = next((action for name, action in taps if name == click.target), None)
        works = dialog or not page.prompt or isinstance(action, Answer)
        return action if works or action in (CONFIRM, BACK, SEE_INVITATION) else None

    def skips(self, page: Page) -> bool:
        # The sysop's art is drawn for 80 columns, and could not be read on a phone.
        return isinstance(page.body, ArtBody)

    def news_shown(self, page: Page, notices: Notices) -> tuple[int, ...]:
        if isinstance(page.body, LobbyBody):
            shown = (headline.item for headline in page.body.news[:NEWS_ITEMS])
            return tuple(item for item in shown if item in page.tells)
        return page.tells

    def _taps(self, page: Page, notices: Notices) -> Iterator[tuple[str, Action]]:
        (whole, _), changing = self._memo(self._drawn, page, notices)
        return (tap for node in (*changing, whole) for tap in node.taps)

    def _drawn(self, page: Page, notices: Notices) -> tuple[_Steady, list[Node]]:
        body, changing = page.body, [self._memo(_line, page.typing)] if page.typing else []
        if isinstance(body, TableBody):
            changing += table.dice(body)
            body = TableBody(body.cards, body.beside, NONE_HELD, body.clock, body.teaching)
        # The page without its refresh, choice key, costly actions or typing, which are not drawn.
        steady = Page(
            page.title, body, *page[2:6], None, None, (), *page[9:-1], page.typing and _ANY_TYPING
        )
        return self._memo(_window, steady, notices, self.caps.colour, self._memo), changing


def _window(page: Page, notices: Notices, colour: bool, memo: Memo) -> _Steady:
    body, dialog = page.body, _dialog(page)
    note = parts.sentence("p.note", page.note)
    prompt = forms.prompt(page.prompt) if page.prompt else None
    sections = _sections(page, note, prompt, memo)
    your_turn = isinstance(body, TableBody) and body.your_turn
    status = parts.sentence("p.status.good" if your_turn else "p.status", page.status, "status")
    dock: list[Child] = [_banner(notices)]
    if not (prompt or isinstance(body, TitleBody)):
        dock += note, status, *sections.dock, _keys(page, sections)
    elif not isinstance(body, TitleBody):
        dock += status, *sections.dock, note, prompt
    behind = el(
        f"div.page.{sections.kind}",
        memo(_header, page.title, page.detail, notices.time_left, sections.corner),
        sections.above,
        el("main", *sections.main, key=f"{page.title} {sections.place}", tabindex=0),
        sections.below,
        el("footer", *dock, place_of("typing") if page.typing else None, part="footer"),
        inert="" if dialog else None,
    )
    whole = el("div", behind, dialog)
    prompted = as_json(bool(page.prompt and not page.question))
    return whole, dict(whole.parts, view=whole.json, colour=as_json(colour), prompted=prompted)


def _sections(page: Page, note: Child, prompt: Child, memo: Memo) -> Sections:
    match body := page.body:
        case TableBody():
            return table.table(body, page.keys, memo)
        case LobbyBody():
            return lobby(body, page.keys, memo)
        case TitleBody():
            return _title(body, note, prompt)
        case ListBody():
            return blocks.listing(body)
        case OwnOptions(main=(settings, *about)):
            own, rest = blocks.blocks([settings]), blocks.blocks(about)
            return Sections((*own, forms.OF_THE_DEVICE, *rest))
        case Blocks(main, aside) if aside:
            return parts.two_columns([*blocks.blocks(main)], [*blocks.blocks(aside)])
        case Blocks():
            return Sections(tuple(blocks.blocks(body.every)))
        case PictureBody(passage, greeting, board):
            picture = _LOGO if passage is Passage.ARRIVING else _SUNSET
            words = el("p.lead", parts.name(greeting)), el("p.dim", parts.name(board))
            return Sections((el("div.message", picture, *words),))
        case ArtBody() | None:
            return Sections((_LOGO,))
        case _:
            assert_never(body)


def _title(body: TitleBody, note: Child, prompt: Child) -> Sections:
    """The title screen. Its prompt is high up, where a phone's keyboard does not cover it."""
    welcome = el("div.welcome", el("h1", parts.name(body.board), tabindex=-1), note, prompt)
    return Sections(
        (
            el("div.masthead", _LOGO, welcome),
            parts.motd(body.motd),
            el("div.pair", parts.top_scores(body.top), parts.online(body.overview)),
            el("a.link", "All the high scores", href="scores"),
        ),
        kind="title",
    )


def _header(title: str, detail: str, time_left: str, corner: Sequence[Child]) -> Child:
    if not title:
        return None
    heading = el("h1", capitalised(title), tabindex=-1)
    about = el("p", parts.name(detail)) if detail else None
    words = el("div", heading, about, parts.sentence("p.time-left", time_left))
    return el("header", words, *corner, part="header")


def _keys(page: Page, sections: Sections) -> Node | None:
    """Buttons for those keys of the bar that do one thing, and that the body has no button for."""
    if page.play:
        return None  # it has controls of its own
    drawn = (*sections.main, sections.above, *sections.dock, *sections.corner)
    offered = {None, *(tap[1] for child in drawn if isinstance(child, Node) for tap in child.taps)}
    if isinstance(page.body, ListBody):  # a tap opens a row, and a tab has its own button
        offered |= {CONFIRM} if page.body.more else {CONFIRM, NEXT_PAGE}
    buttons = [
        parts.button(key, "primary" if key.is_main or ENTER in key.actions else "")
        for key in page.keys.on_bars
        if key.action not in offered
    ]
    return el("nav.keys", *buttons, aria_label="Actions", part="keys") if buttons else None


def _line(typing: Typing) -> Node:
    """The typed line. Those with no keyboard see it only while it holds a refused remark."""
    text = el("bdi", typing.text) if typing.text else el("span.dim", typing.placeholder)
    label = el("b", typing.refusal or typing.label)
    return el("p.typing" if typing.text else "p.typing.idle", text, label, part="typing")


def _banner(notices: Notices) -> Node | None:
    if not notices.invited:
        return parts.sentence("p.banner", notices.banner)
    words = f"{parts.for_buttons(notices.banner)} "
    answer = el("b", "Answer a challenge" if notices.tells else "Answer")
    return el("button.banner", words, answer, tap=SEE_INVITATION, data_answers="")


def _dialog(page: Page) -> Node | None:
    if question := page.question:
        answers = el("div.keys", *map(parts.button, question.keys.bars[0]))
        inside = [el("p", parts.for_buttons(question.text), id="asked"), answers]
    elif page.teaching:
        steps = el("ol", *(el("li", el("b", lead), rest) for lead, rest in _STEPS))
        way_on = el("div.keys", el("button.primary", "Got it", tap=OTHER_KEY))
        inside = [el("h2", "How to play", id="asked"), el("p", AIM), steps, el("p", _PAYS), way_on]
    else:
        return None
    box = el("dialog", *inside, open="", tabindex=-1, aria_modal=True, aria_labelledby="asked")
    return el("div.veil", box, part="dialog")
