"""The table: the card, and beside or below it the dice, the players and whatever must be said."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from doorserver.model.coaching import Why
from doorserver.model.names import column as padded
from doorserver.model.names import short_apart
from doorserver.model.news import Remark
from doorserver.pages.actions import HINT, OTHER_KEY, SEAL
from doorserver.pages.page import Notices
from doorserver.pages.table import (
    Annotation,
    Beside,
    Cards,
    EventStandings,
    GameOver,
    Play,
    Puzzle,
    Suggestion,
    TableBody,
)
from doorserver.render import phrases
from doorserver.render.art import endings, logo, portraits
from doorserver.render.cells import bars, card, parts
from doorserver.render.cells.boxes import (
    ALL,
    BLANK_ROW,
    FILLER,
    NOTHING,
    Section,
    Want,
    apart,
    column,
    draw_each,
    fixed,
    flowed,
    heading,
    share,
    stack,
    text,
    top_of,
    versions,
    wrapped,
)
from doorserver.render.cells.dice import STRIP, Size, dice
from doorserver.render.cells.rows import rows_of
from doorserver.render.cells.stage import WIDE, Stage, has_fine_art, picture
from doorserver.render.rendering import Memo
from doorserver.rules.rulesets import Ruleset
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box
from doorserver.term.style import CYAN, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import width as width_of

# Priorities. Dice that have a tray keep it, whatever is said, unless it is a reason.
_TRAY, _TALK, _REASON, _HINT, _PLAYERS, _SMALL_DICE, _LAST_MOVE, _WORDS, _PICTURE = range(1, 10)
_FAIR_TALK, _MOVES, _SPACED_DICE, _SCORES, _BIGGER, _MORE_MOVES = range(10, 16)
_LEAST_MOVES = 4  # rows under the card, from which the moves go there
_EXPLAINED = 17  # rows that the dice must leave for a reason and its figures, to keep their tray
_FIELD, _MADE = 52, 15  # columns, at most: of an event's standings, and of a box with its points
_HOW_TO_PLAY = (
    (YELLOW, "Space    ", WHITE, "rolls, up to three times."),
    (YELLOW, "13 Enter ", WHITE, "keeps dice 1 and 3; rolls."),
    (YELLOW, "c Enter  ", WHITE, "scores the dice in box C."),
    (YELLOW, "hi Enter ", WHITE, "says hi to the table."),
    (WHITE, "A (number) is what a box would pay."),
    (CYAN, "Any key goes on. ? gives the rules."),
)


class Plan(NamedTuple):
    """Where things go, which changes only with the window."""

    caps: TerminalCaps
    names: Sequence[str]
    panels: Sequence[card.Panel]
    card_width: int
    width: int  # of the column that has the dice
    height: int
    under_card: int = 0  # rows for the moves, if they go there
    numbered: bool = False  # the card's columns have numbers, and not names
    dice: Sequence[Want] = ()

    @property
    def is_upright(self) -> bool:
        return len(self.panels) == 1


class Feed(NamedTuple):
    talk: list[Remark]
    moves: list[Remark]  # and what bots say, which goes with theirs
    back: int = 0  # rows by which the talk is scrolled


class Players(NamedTuple):
    """What the list of players shows, besides their names."""

    about: Sequence[str]
    mover: int
    totals: Sequence[int] | None  # under a folded card
    next_bot: str | None


Notes = tuple[str, Notices | None]  # with a banner for which there was no room elsewhere


def table(body: TableBody, notes: Notes, stage: Stage, height: int) -> Box:
    if body.cards.tumbling:
        return _table(body, notes, stage, height)
    return stage.memo(_table, body, notes, stage, height)


def _table(body: TableBody, notes: Notes, stage: Stage, height: int) -> Box:
    """Draw the table. The dice change most often, and so are put last into their place."""
    cards, aside, _, _, teaching = body
    whole, size = stage.memo(_without_dice, cards, aside, teaching, notes, stage, height)
    if not size:
        return whole
    parts = (*whole.parts[:2], dice(body, size, stage.caps))
    return Box(whole.width, whole.height, parts, whole.places)


def _without_dice(
    cards: Cards, aside: Beside, teaching: bool, notes: Notes, stage: Stage, height: int
) -> tuple[Box, Size | None]:
    memo, game, players = stage.memo, cards.game, None
    plan = memo(_plan, game.rules, cards.names, stage.caps, height)
    feed = memo(_feed, aside.talk if isinstance(aside, Play | GameOver) else ())
    if back := stage.talk_back(feed.talk, plan.width):
        feed = feed._replace(back=back)
    left = memo(_card, cards, teaching, plan, memo)
    if plan.under_card:
        left = stack(left, memo(_moves, feed.moves, plan))
    if isinstance(aside, Play):
        totals = None if plan.is_upright else [score_card.total for score_card in game.cards]
        players = Players(aside.about, game.seat, totals, cards.next_bot)
        aside = aside._replace(roll="", your_turn=False, may_release=False)  # the dice show these
    size, right = memo(_under_the_dice, aside, players, feed, notes, plan, memo)
    x, y = (plan.card_width + 1, 0) if plan.is_upright else (0, left.height)
    places = [(0, 0, left.width, left.height), (x, y + (size or 0), right.width, right.height)]
    if size:
        places.append((x + (plan.width - size.width) // 2, y, size.width, size))
    height = max(height, *(top + rows for _, top, _, rows in places))
    return Box(stage.width, height, (left, right), places), size


def _plan(rules: Ruleset, names: Sequence[str], caps: TerminalCaps, height: int) -> Plan:
    """Lay out the table. The card has room for whole names if the dice keep nearly as much."""
    width, wanted = caps.columns, card.LABELS + len(names) * (max(map(width_of, names)) + 2)
    across = max(STRIP, min(wanted, width // 2 + 5), width - Size.LARGEST.width - 1)
    across = min(across, width - STRIP - 1)
    if width >= WIDE and (panels := card.upright(rules, len(names), across, height)):
        under = height - len(panels[0].rows) - 1
        under = under if under >= _LEAST_MOVES else 0
        plan = Plan(caps, names, panels, across, width - across - 1, height, under)
    else:
        panels = card.folded(rules, len(names), width)
        below = height - 1 - max(len(panel.rows) for panel in panels)
        plan = Plan(caps, names, panels, width, width, below)
    return plan._replace(numbered=card.column_names(names, panels[0])[1], dice=_dice_wants(plan))


def _feed(remarks: Sequence[Remark]) -> Feed:
    talk = [remark for remark in remarks if remark.player]
    return Feed(talk, [remark for remark in remarks if not remark.player])


def _card(cards: Cards, teaching: bool, plan: Plan, memo: Memo) -> Box:
    box = card.card(cards, plan.panels, memo).centred(plan.card_width)
    if not teaching:
        return box
    width = min(STRIP, box.width)
    rows = (wrapped(*row, width=width - 4) for row in ((WHITE, phrases.AIM), *_HOW_TO_PLAY))
    popup = bars.popup(stack(*rows), width, " How to play ", OTHER_KEY)
    return box.under(popup, 0, 3) if plan.is_upright else popup.centred(box.width)


def _moves(moves: Sequence[Remark], plan: Plan) -> Box:
    width, height = plan.card_width, plan.under_card - 2
    rows = parts.last_whole(moves, width, height).sized(width, height)
    return stack(BLANK_ROW, heading("moves", width), rows)


def _under_the_dice(
    aside: Beside, players: Players | None, feed: Feed, notes: Notes, plan: Plan, memo: Memo
) -> tuple[Size | None, Box]:
    """The size of the dice, if they are shown; and all that stands under them."""
    width, (note, notices) = plan.width, notes
    told = wrapped(YELLOW, note, width=width) if note else NOTHING
    told = stack(bars.banner(notices, width, plan.caps), told) if notices else told
    if isinstance(aside, GameOver):
        words = [*_hint_and_talk(None, feed, width, plan), fixed(told)]
        return None, column(_ending(aside, words, plan), plan.height)
    face = listed = NOTHING
    if isinstance(aside, Play):
        assert players
        listed = memo(_players, players, plan)
        if not (told.height or aside.hint or aside.cheer):
            face = _portrait(players.next_bot, plan)
        words = _hint_and_talk(aside, feed, width - face.width, plan)
    else:
        words = _replay_or_drill(aside, width) if aside else []
    if isinstance(aside, Play) and aside.field:
        first = memo(_field, aside.field, width)
    else:
        first = fixed(listed, _PLAYERS)
    sections = [first, *words, fixed(told)]
    sizes = plan.dice
    if isinstance(aside, Annotation) or (aside and aside.why):
        sizes = [want for want in sizes if want.size <= max(Size.SPACED, plan.height - _EXPLAINED)]
    size, *heights = share(plan.height, [sizes, *(section.wants for section in sections)])
    listed, *rest = draw_each(sections, heights)
    below = stack(*rest)
    if 0 < face.height <= below.height:
        face = face.sized(face.width, below.height, y=below.height - face.height)
        below = apart(below, face, width)
    return Size(size), stack(listed, below)


def _dice_wants(plan: Plan) -> list[Want]:
    wants = [Want(0, Size.FLAT), Want(_SMALL_DICE, Size.SMALL), Want(_SPACED_DICE, Size.SPACED)]
    for size in (Size.LARGE, Size.LARGER, Size.LARGEST) if plan.caps.painted else (Size.LARGE,):
        for_words = 8 if plan.is_upright and size is Size.LARGE else 12
        if size.width <= plan.width and size + for_words <= plan.height:
            wants.append(Want(_TRAY, size))
    return wants


def _players(players: Players, plan: Plan) -> Box:
    """The list of players. Under a folded card: two to a row, with totals, unless one is alone."""
    about, mover, totals, _ = players
    width, rows = (plan.width - 1) // 2 if totals else min(plan.width, 44), []
    for seat, word in enumerate(about):
        is_crowded = width < 30 and word.isdigit()  # a rating must leave the name room
        word = f" {word}" if word and not is_crowded else ""
        total = f" {totals[seat]}" if totals else ""
        number = f"{seat + 1} " if plan.numbered else "" if totals else " "
        mark, ink = (">", WHITE) if seat == mover else (" ", GREY)
        room = width - len(mark + number + word + total)
        name = padded(short_apart(plan.names, room)[seat], room)
        rows.append(text(YELLOW, mark + number, ink, name, CYAN, word, YELLOW, total))
    return flowed(rows if rows[1:] else (), plan.width, 1) if totals else stack(*rows)


def _field(field: EventStandings, width: int) -> Section:
    """An event's standings. Names are cut to leave room for what each made of the dice."""
    top = heading(field.heading, width, text(WHITE, f" {field.in_brief}"))
    room = min(width, _FIELD) - _MADE - 10

    @cache
    def draw(height: int) -> Box:
        rows = []
        for place, name, total, made, player in field.placings(height - 1):
            mark, ink = (">", WHITE) if player == field.viewer else (" ", GREY)
            who = (YELLOW, mark, CYAN, f"{place:3} ", ink, padded(name, room))
            rows.append(text(*who, YELLOW, f"{total:4} ", CYAN, made, width=width))
        return stack(top, *rows) if height > 1 else top

    whole = 1 + len(field.standings.placings)
    sizes = {_TALK: 1, _PLAYERS: 3, _LAST_MOVE: 5, _SCORES: 7, _MORE_MOVES: 21}
    return Section(draw, [Want(priority, min(whole, rows), 1) for priority, rows in sizes.items()])


def _portrait(bot: str | None, plan: Plan) -> Box:
    """A bot's portrait. It stays from turn to turn, so that it is sent only once."""
    if not (bot and plan.is_upright and has_fine_art(plan.caps)):
        return NOTHING
    draw = portraits.portrait if plan.under_card else portraits.face
    return picture(draw, bot, plan.caps).indented(1)


def _hint_and_talk(play: Play | None, feed: Feed, width: int, plan: Plan) -> list[Section]:
    """Any hint or cheer; talk; and the last moves, unless those have a place of their own."""
    (talk, moves, back), caps, sections = feed, plan.caps, list[Section]()
    title = f"{play.watchers} watching" if play and play.watchers else "talk"
    if play and play.hint:
        takes_it = text(YELLOW, " X", CYAN, " takes it", click=HINT)
        top = heading("hint: your expected total", width, takes_it)
        whole = stack(top, _answers(play.hint, None, width))
        sections.append(top_of(whole, Want(0, 2), Want(_HINT, whole.height, 0)))
        sections += _why(play.why, width, _REASON)
    elif play and play.cheer:
        sections.append(_cheer(phrases.CHEER, logo.FIRE, width, caps))
    if play and play.chances:
        sections.append(fixed(wrapped(LIGHT_GREEN, play.chances, width=width), _HINT))

    def rows(remarks: Sequence[Remark]) -> int:
        return len(parts.last_rows(remarks, width, plan.height))

    def draw_talk(height: int) -> Box:
        return parts.talk(title, talk, back, (width, height), caps, play and play.way_out)

    fair = Want(_WORDS, 1 + rows(talk[-1:]), 2), Want(_FAIR_TALK, 1 + min(3, rows(talk)), 2)
    for_talk = Want(_TALK, 2 if talk else 0), *fair, Want(_BIGGER, 1 + rows(talk), 2)
    counts = {} if plan.under_card else {_LAST_MOVE: 1, _MOVES: 3, _MORE_MOVES: len(plan.names) + 2}
    for_moves = [Want(priority, rows(moves[-count:]), 1) for priority, count in counts.items()]
    draw_moves = partial(parts.last_whole, moves, width)
    return [*sections, Section(draw_talk, for_talk), Section(draw_moves, for_moves), FILLER]


def _answers(answers: Sequence[Suggestion], own: int | None, width: int) -> Box:
    """Choices with their expected totals: the best first, and the caller's own marked."""
    rows = []
    for place, answer in enumerate(answers):
        ink = LIGHT_GREEN if not place else YELLOW if place == own else WHITE
        figures = text(GREY, f" {answer.expected:.1f}", CYAN, f" {answer.against(answers[0]):>5}")
        choice = text(ink, "*" if place == own else " ", answer.choice)
        rows.append(apart(choice, figures, min(width, max(STRIP, choice.width + figures.width))))
    return stack(*rows)


def _replay_or_drill(aside: Annotation | Puzzle, width: int) -> list[Section]:
    story = wrapped(WHITE, aside.story, width=width)
    sections = [fixed(heading(aside.heading, width), _WORDS), fixed(story)]
    if isinstance(aside, Annotation):
        expected = wrapped(GREY, f"Expected total after it: {aside.expected:.1f}", width=width)
        ink = YELLOW if aside.grade.is_a_mistake else LIGHT_GREEN
        sections += (
            fixed(expected, _MOVES),
            fixed(wrapped(ink, phrases.verdict_beside_dice(aside), width=width)),
        )
    elif aside.answers:
        legend = apart(text(CYAN, "* is yours"), text(CYAN, "expected total      "), STRIP)
        pair = [answer for place, answer in enumerate(aside.answers) if place in (0, aside.own)]
        least = _answers(pair, len(pair) - 1, width)
        whole = _answers(aside.answers, aside.own, width)
        sections += fixed(legend, _WORDS), versions((0, least), (_WORDS, whole))
    return [*sections, *_why(aside.why, width, 0)]


def _why(why: Why | None, width: int, priority: int) -> list[Section]:
    """The reason, and then as many of the figures as there is room for."""
    if why is None:
        return []
    sizes = {_PLAYERS: 3, _LAST_MOVE: 4, _WORDS: 5, _FAIR_TALK: 6, _BIGGER: 8, _MORE_MOVES: 12}
    tables = {at: phrases.side_by_side(why, most) for at, most in sizes.items()}
    figures = [
        (at, rows_of(table, min(width, _FIELD), 0)) for at, table in tables.items() if table.rows
    ]
    return [fixed(wrapped(LIGHT_CYAN, why.reason, width=width), priority), versions(*figures)]


def _cheer(words: str, colours: str, width: int, caps: TerminalCaps) -> Section:
    plain, large = text(YELLOW, f"* * {words} * *"), picture(logo.banner, words, colours, caps)
    return versions((_TALK, plain.centred(width)), (_PICTURE, large.centred(width)))


def _ending(over: GameOver, words: Sequence[Section], plan: Plan) -> list[Section]:
    """What stands beside a finished game. The high scores give way, as the sheet has them too."""
    width, caps, scenes = plan.width, plan.caps, []
    if over.finale:
        for priority, large in ((_PICTURE, False), (_BIGGER, has_fine_art(caps))):
            scene = picture(endings.scene, over.finale, caps, large)
            scenes.append((priority, scene.centred(width)))
    seed = (CYAN, " seed ", GREY, over.seed) if over.seed else (f" {phrases.SEED_COMES_LATER}",)
    return [
        versions(*scenes),
        _cheer(over.verdict.value, logo.colours_of(over.verdict), width, caps),
        fixed(rows_of(over.table, width, 0)),
        parts.top_scores(over.top, width, Want(_FAIR_TALK, 2), Want(_SCORES, ALL)),
        *words,
        fixed(text(YELLOW, "#", CYAN, *seed, click=SEAL)),
    ]
