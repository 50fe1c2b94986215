"""The table: the card, and beside or below it the dice, the players and whatever must be said."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.names import column as name_column
from doorserver.names import short, short_apart
from doorserver.pages.actions import HINT, OTHER_KEY, SEAL
from doorserver.pages.keys import Key
from doorserver.pages.page import Notices
from doorserver.pages.table import Annotation, Cards, GameOver, Play, Puzzle, Suggestion, TableBody
from doorserver.render import phrases
from doorserver.render.art import banner, endings, portraits
from doorserver.render.cells import bars, card, parts
from doorserver.render.cells.boxes import (
    ALL,
    BLANK_ROW,
    NOTHING,
    Section,
    Want,
    apart,
    beside,
    centred,
    column,
    drawn,
    elastic,
    fixed,
    flowed,
    heading,
    overlaid,
    placed,
    share,
    stack,
    text,
    versions,
    wrapped,
)
from doorserver.render.cells.dice import STRIP, Size, dice
from doorserver.render.cells.stage import WIDE, Stage, has_fine_art, picture
from doorserver.rules.rulesets import Ruleset
from doorserver.term.frame import Box
from doorserver.term.look import Look
from doorserver.term.style import CYAN, DARK, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import width as width_of

# Priorities. Dice that stand beside the card keep their tray whatever is said.
_TRAY, _TALK, _PLAYERS, _SMALL_DICE, _LAST_MOVE, _WORDS, _PICTURE = range(1, 8)
_FAIR_TALK, _MOVES, _SPACED_DICE, _SCORES, _BIGGER, _MORE_MOVES = range(8, 14)
_LEAST_MOVES = 4  # rows under the card, from which the moves go there
_HOW_TO_PLAY = {
    "Space": "rolls, up to three times.",
    "13 Enter": "keeps dice 1 and 3; rolls.",
    "c Enter": "scores the dice in box C.",
    "hi Enter": "says hi to the table.",
}


class Plan(NamedTuple):
    """Where things go, which changes only with the window."""

    panels: tuple[card.Panel, ...]
    card_width: int
    width: int  # of the column that has the dice
    height: int
    under_card: int  # rows for the moves, if they go there
    numbered: bool  # the players are, over the card

    @property
    def is_upright(self) -> bool:
        return len(self.panels) == 1


def table(body: TableBody, note: str, notices: Notices | None, stage: Stage, height: int) -> Box:
    """`notices` has a banner for which there was no room elsewhere."""
    cards, kept, look = body.cards, stage.kept, stage.look
    plan = kept(_plan, cards.game.rules, cards.names, look.columns, height)
    feed = body.beside.talk if isinstance(body.beside, Play | GameOver) else ()
    talk, moves = kept(_talk_and_moves, feed)
    left = kept(_card, cards, body.teaching, plan)
    notes = kept(_notes, note, notices, plan.width, look)
    back = stage.talk_back(talk, plan.width)
    size, rest = kept(_beside_the_card, cards, body.beside, (talk, moves, back), notes, plan, stage)
    right = stack(centred(dice(body, size, look), plan.width), rest) if size else rest
    if not plan.is_upright:
        return stack(left, right)
    if plan.under_card:
        left = stack(left, kept(_moves, moves, plan.card_width, plan.under_card))
    return beside(placed(left, plan.card_width, left.height), right, gap=1)


def _plan(rules: Ruleset, names: Sequence[str], width: int, height: int) -> Plan:
    """The card has room for whole names if that leaves the dice nearly as much."""
    wanted = card.LABELS + len(names) * (max(map(width_of, names)) + 2)
    across = max(STRIP, min(wanted, width // 2 + 5), width - Size.LARGEST.width - 1)
    across = min(across, width - STRIP - 1)
    if width >= WIDE and (panels := card.upright(rules, len(names), across, height)):
        under = height - len(panels[0].rows) - 1
        numbered = card.column_names(names, panels[0])[1]
        return Plan(
            panels, across, width - across - 1, height, under * (under >= _LEAST_MOVES), numbered
        )
    panels = card.folded(rules, len(names), width)
    below = height - 1 - max(len(panel.rows) for panel in panels)
    return Plan(panels, width, width, below, 0, card.column_names(names, panels[0])[1])


def _talk_and_moves(feed: Sequence[Remark]) -> tuple[list[Remark], list[Remark]]:
    """What bots say goes with their moves."""
    return [it for it in feed if it.player], [it for it in feed if not it.player]


def _card(cards: Cards, teaching: bool, plan: Plan) -> Box:
    box = card.card(cards, plan.panels, plan.card_width)
    if not teaching:
        return box
    width, gap = min(STRIP, plan.card_width), BLANK_ROW if plan.is_upright else NOTHING
    keys = (
        wrapped(YELLOW, f"{key:9}", WHITE, does, width=width - 4, indent=9)
        for key, does in _HOW_TO_PLAY.items()
    )
    aim, pays = (
        wrapped(WHITE, it, width=width - 4)
        for it in (phrases.AIM, "A (number) is what a box would pay.")
    )
    way_on = wrapped(CYAN, "Any key goes on. ? gives the rules.", width=width - 4)
    popup = bars.popup(
        stack(aim, gap, *keys, gap, pays, gap, way_on), width, " How to play ", OTHER_KEY
    )
    if not plan.is_upright:
        return (
            placed(centred(popup, plan.card_width), plan.card_width, box.height)
            if popup.height <= box.height
            else centred(popup, plan.card_width)
        )
    return overlaid(placed(box, plan.card_width, box.height), popup, 0, 2)


def _notes(note: str, notices: Notices | None, width: int, look: Look) -> Box:
    return stack(
        bars.banner(notices, width, look) if notices else NOTHING,
        wrapped(YELLOW, note, width=width),
    )


def _moves(moves: Sequence[Remark], width: int, height: int) -> Box:
    rows = Box.of(parts.last_rows(moves, width, height - 2))
    return stack(BLANK_ROW, heading("moves", width), placed(rows, width, height - 2))


def _beside_the_card(
    cards: Cards,
    aside: Play | GameOver | Annotation | Puzzle | None,
    feed: tuple[list[Remark], list[Remark], int],
    notes: Box,
    plan: Plan,
    stage: Stage,
) -> tuple[Size | None, Box]:
    """The size of the dice, if there are any; and all that follows them."""
    look, width = stage.look, plan.width
    if isinstance(aside, GameOver):
        said = _said("talk", *feed, len(cards.names), None, width, plan, look)
        return None, column(
            [*_ending(aside, width, look), *said, fixed(notes), _seed(aside, width)], plan.height
        )
    face, players = NOTHING, NOTHING
    if isinstance(aside, Play):
        seats = (
            cards.names,
            aside.about,
            cards.game.seat,
            tuple(it.total for it in cards.game.cards),
        )
        players = stage.kept(_players, *seats, plan)
        face = _portrait(cards, aside, notes, plan, look)
        across = width - face.width - 1 if face.height else width
        words = stage.kept(
            _in_play,
            aside.hint,
            aside.cheer,
            aside.watchers,
            aside.way_out,
            feed,
            len(cards.names),
            across,
            plan,
            look,
        )
    else:
        words = _studied(aside, width)
    sections = [fixed(players, _PLAYERS), *words, fixed(notes)]
    size, *heights = share(plan.height, [_dice_wants(plan, look), *(it.wants for it in sections)])
    players, *rest = drawn(sections, heights)
    below = stack(*rest)
    if face.height and below.height >= face.height:
        below = apart(
            below, placed(face, face.width, below.height, 0, below.height - face.height), width
        )
    return Size(size), stack(players, below)


def _dice_wants(plan: Plan, look: Look) -> list[Want]:
    wants = [Want(0, Size.FLAT), Want(_SMALL_DICE, Size.SMALL), Want(_SPACED_DICE, Size.SPACED)]
    if plan.is_upright and plan.height >= Size.LARGE + 8:
        wants.append(Want(_TRAY, Size.LARGE))
    for size in (Size.LARGE, Size.LARGER, Size.LARGEST) if look.painted else (Size.LARGE,):
        if size.width <= plan.width and size + 12 <= plan.height:
            wants.append(Want(_TRAY, size))
    return wants


def _players(
    names: Sequence[str], about: Sequence[str], mover: int, totals: Sequence[int], plan: Plan
) -> Box:
    """Under a folded card they stand two to a row, with their totals; and a lone one not at all."""
    if not (plan.is_upright or names[1:]):
        return NOTHING
    width = min(plan.width, 44) if plan.is_upright else (plan.width - 1) // 2
    ends = [text(CYAN, f" {word}".rstrip()) for word in about]
    if not plan.is_upright:  # a rating must leave room for the name
        words = (word if width > 30 or not word.isdigit() else "" for word in about)
        ends = [
            text(CYAN, f" {word}".rstrip(), YELLOW, f" {total}")
            for word, total in zip(words, totals, strict=True)
        ]
    rows = []
    for seat, (name, end) in enumerate(zip(names, ends, strict=True)):
        mark = ">" if seat == mover else " "
        mark += f"{seat + 1} " if plan.numbered else " " * plan.is_upright
        name = short(name, width - len(mark) - end.width)
        rows.append(apart(text(YELLOW, mark, WHITE if seat == mover else GREY, name), end, width))
    return stack(*rows) if plan.is_upright else flowed(rows, plan.width, 1)


def _portrait(cards: Cards, play: Play, notes: Box, plan: Plan, look: Look) -> Box:
    """It stays from turn to turn, so that it is sent once. Whatever must be read comes first."""
    bot = cards.next_bot
    if (
        not (bot and plan.is_upright and has_fine_art(look))
        or notes.height
        or play.hint
        or play.cheer
    ):
        return NOTHING
    return picture(portraits.portrait if plan.under_card else portraits.face, bot, look)


def _in_play(
    hint: Sequence[Suggestion],
    cheers: bool,
    watchers: int,
    key: Key | None,
    feed: tuple[list[Remark], list[Remark], int],
    seats: int,
    width: int,
    plan: Plan,
    look: Look,
) -> list[Section]:
    title = f"talk, {watchers} watching" if watchers else "talk"
    said = _said(
        title if width >= STRIP else title.removeprefix("talk, "),
        *feed,
        seats,
        key,
        width,
        plan,
        look,
    )
    if hint:
        takes = text(YELLOW, " X", CYAN, " takes it", click=HINT)
        answers = _answers(hint, None, width)
        return [fixed(stack(heading("hint: your expected total", width, takes), answers)), *said]
    return [_cheer(phrases.CHEER, banner.FIRE, width, look), *said] if cheers else said


def _said(
    title: str,
    talk: Sequence[Remark],
    moves: Sequence[Remark],
    back: int,
    seats: int,
    key: Key | None,
    width: int,
    plan: Plan,
    look: Look,
) -> list[Section]:
    """Talk, and under it the last moves, unless those have a place of their own."""
    rows = len(parts.last_rows(talk, width, plan.height))
    last = len(parts.last_rows(talk[-1:], width, plan.height))
    wants = [Want(_TALK if talk else _WORDS, min(2, 1 + rows)), Want(_WORDS, 1 + last, 2)]
    wants += Want(_FAIR_TALK, 1 + min(3, rows), 2), Want(_BIGGER, 1 + rows, 2)
    sections = [elastic(lambda it: parts.talk(title, talk, back, (width, it), look, key), *wants)]
    if not plan.under_card:
        counts = {_LAST_MOVE: 1, _MOVES: 3, _MORE_MOVES: seats + 2}
        heights = {
            it: len(parts.last_rows(moves[-count:], width, plan.height))
            for it, count in counts.items()
        }
        wants = [Want(priority, height, 1) for priority, height in heights.items()]
        sections.append(elastic(lambda it: Box.of(parts.last_rows(moves, width, it)), *wants))
    return [*sections, parts.FILLER]


def _answers(answers: Sequence[Suggestion], own: int | None, width: int) -> Box:
    """The best first, with the caller's own marked."""
    rows = []
    for place, answer in enumerate(answers):
        ink = LIGHT_GREEN if not place else YELLOW if place == own else WHITE
        figures = text(GREY, f" {answer.expected:.1f}", CYAN, f" {answer.against(answers[0]):>5}")
        choice = text(ink, "*" if place == own else " ", answer.choice)
        rows.append(apart(choice, figures, min(width, max(STRIP, choice.width + figures.width))))
    return stack(*rows)


def _studied(aside: Annotation | Puzzle | None, width: int) -> list[Section]:
    """A choice in a replay, or a drill."""
    if aside is None:
        return []
    sections = [
        fixed(heading(aside.heading, width), _WORDS),
        fixed(wrapped(WHITE, aside.story, width=width)),
    ]
    if isinstance(aside, Annotation):
        ink = YELLOW if aside.better else LIGHT_GREEN
        expected = wrapped(GREY, f"Expected total after it: {aside.expected:.1f}", width=width)
        return [
            *sections,
            fixed(stack(expected, wrapped(ink, phrases.what_was_better(aside), width=width))),
        ]
    if aside.answers:
        legend = apart(text(CYAN, "* is yours"), text(CYAN, "expected total      "), STRIP)
        sections += fixed(legend, _WORDS), fixed(_answers(aside.answers, aside.own, width))
    return [*sections, parts.FILLER]


def _cheer(words: str, colours: str, width: int, look: Look) -> Section:
    plain, large = text(YELLOW, f"* * {words} * *"), picture(banner.banner, words, colours, look)
    return versions((_TALK, centred(plain, width)), (_PICTURE, centred(large, width)))


def _ending(over: GameOver, width: int, look: Look) -> list[Section]:
    """The high scores give way, as the score sheet that follows has them too."""
    scenes = []
    if over.finale:
        sizes = {_PICTURE: False, _BIGGER: True} if has_fine_art(look) else {_PICTURE: False}
        scenes = [
            (it, centred(picture(endings.scene, over.finale, look, large), width))
            for it, large in sizes.items()
        ]
    across = min(width, 60)
    ends = [text(CYAN, f" {it.total}") for it in over.standings]
    totals, ratings = max(end.width for end in ends), max(len(it.rating) for it in over.standings)
    room = across - 2 - totals - (ratings and ratings + 1)
    names = short_apart([it.name for it in over.standings], room)
    standings = (
        text(
            YELLOW,
            f"{it.place:2}",
            WHITE,
            name_column(name, room),
            CYAN,
            it.total.rjust(totals),
            GREY,
            f" {it.rating}",
            width=across,
        )
        for it, name in zip(over.standings, names, strict=True)
    )
    return [
        versions(*scenes),
        _cheer(over.verdict.value, banner.colours_of(over.verdict), width, look),
        fixed(centred(stack(*standings), width)),
        parts.top_scores(over.top, width, Want(_FAIR_TALK, 2), Want(_SCORES, ALL)),
    ]


def _seed(over: GameOver, width: int) -> Section:
    words = (
        (CYAN, " seed ", GREY, over.seed) if over.seed else (DARK, f" {phrases.SEED_COMES_LATER}")
    )
    return fixed(text(YELLOW, "#", *words, click=SEAL))
