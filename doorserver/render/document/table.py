"""The table: in play, at its end, in a drill and in a replay."""

from collections.abc import Iterator, Sequence

from doorserver.model.coaching import Why
from doorserver.model.news import Remark
from doorserver.pages import actions
from doorserver.pages.actions import HINT, RELEASE_ALL, ROLL, SEAL, TALK, Fill, Hold
from doorserver.pages.keys import Key, Keys
from doorserver.pages.table import (
    NEW_RECORD,
    Annotation,
    Die,
    EventStandings,
    Finale,
    GameOver,
    Play,
    Puzzle,
    Suggestion,
    TableBody,
    Verdict,
)
from doorserver.render import phrases
from doorserver.render.art.dice import UNROLLED
from doorserver.render.document import parts
from doorserver.render.document.blocks import blocks
from doorserver.render.document.card import card, clock, players, shows_one_card
from doorserver.render.document.elements import Child, Node, el, place_of
from doorserver.render.document.parts import Sections, label_of
from doorserver.render.rendering import Memo
from doorserver.rules.rulesets import DICE
from doorserver.term.frame import recent
from doorserver.text import capitalised

_CHEERED = (Verdict.HIGH_SCORE, Verdict.WIN, Verdict.DRAW)
_IN_THE_CORNER = (actions.RESIGN, actions.HELP, actions.LEAVE)  # far from Roll
_PLACES = [place_of(f"die {place}") for place in range(DICE)]
_DICE = el("div.dice", *_PLACES, role="group", aria_label="Dice", part="dice")
_SEAL = el("button.quiet.seal", "Fair dice", tap=SEAL, data_key="#")
_KIND = "at-table"
_LAST_MOVES, _LAST_WORDS, _PLACINGS, _ODDS = 4, 10, 4, 8


def table(body: TableBody, keys: Keys, memo: Memo) -> Sections:
    """The table's body, with only the places of its dice."""
    cards = body.cards
    match beside := body.beside:
        case Play():
            return _in_play(body, beside, keys, memo)
        case GameOver():
            return _ended(body, beside, memo)
        case Puzzle():
            return _drill(body, beside, memo)
        case _:
            story = _feed("This choice", *_annotation(beside)) if beside else _feed("The end")
            above = players(cards.names, cards.game.cards, cards.mover, cards.bots)
            main, dock = (card(cards, False, None, memo),), (_DICE,) if beside else ()
            return Sections(main, above, story, dock, kind=_KIND)


def _in_play(body: TableBody, play: Play, keys: Keys, memo: Memo) -> Sections:
    cards, game, seconds = body.cards, body.cards.game, body.clock
    corner, others = memo(_corner, play.way_out, keys)
    moves = _moves(body, play) if play.your_turn else ()
    controls = memo(_controls, moves, others, bool(play.hint))
    talk = memo(_talk, play.talk, play.watchers, play.cheer, play.chances, keys)
    if play.field:
        above = memo(_field, play.field, seconds)
    else:
        above = memo(players, cards.names, game.cards, game.seat, cards.bots, play.about, seconds)
    return Sections(
        (memo(card, cards, play.your_turn, play.hint[0].box if play.hint else None, memo),),
        above,
        _feed("Hint", *_why(play.why, _answers("Hint", play.hint))) if play.hint else talk,
        (_DICE, controls),
        corner,
        kind=_KIND,
    )


def _field(field: EventStandings, seconds: int | None) -> Node:
    """An event's standings. They keep their height, so that the card stays under the finger."""
    rows = []
    for place, name, total, made, player in field.placings(_PLACINGS):
        who = el("span.rank", str(place)), parts.name(name)
        score = el("small", made), el("b", str(total))
        rows.append(el("li", *who, *score, aria_current=player == field.viewer or None))
    top = el("p", el("span", f"{field.heading}: {field.in_brief}"), clock(seconds))
    return el("section.field", top, el("ol", *rows), aria_label="Standings", part="players")


def _corner(way_out: Key | None, keys: Keys) -> tuple[list[Node], list[Key]]:
    """The buttons beside the title, and the keys that are left for the controls."""
    shown = dict.fromkeys(filter(None, (way_out, *keys.bars[0])))
    corner = [parts.button(key, "quiet") for key in shown if key.action in _IN_THE_CORNER]
    return corner, [key for key in shown if key.action not in _IN_THE_CORNER]


def _controls(moves: Sequence[Node], keys: Sequence[Key], has_hint: bool) -> Node:
    """The row of buttons. Roll keeps its place and the focus, whether or not it can be used."""
    by_action = {key.action: key for key in keys if key.action}
    talk, hurry, hint = (by_action.pop(action, None) for action in (TALK, ROLL, HINT))
    if hurry and not moves:
        moves = [el("button.wide", label_of(hurry), tap=ROLL, key="roll")]
    elif not (moves or by_action):
        moves = [el("button.wide", "Roll", key="roll")]
    label = "Take it" if has_hint else "Hint"
    return el(
        "div.controls",
        parts.button(talk) if talk else None,
        *moves,
        el("button", label, tap=HINT, data_key=hint.shown) if hint else None,
        *(parts.button(key, "wide") for key in by_action.values()),
        part="controls",
    )


def _moves(body: TableBody, turn: Play | Puzzle) -> list[Node]:
    """The buttons of a turn. A tap only picks a box, and scoring it is here, far from the card."""
    if pick := body.cards.pick:
        words = capitalised(phrases.scoring(body.cards.game, pick))
        roll = [el("button.wide.rolls", turn.roll, tap=ROLL, key="roll")] if turn.roll else []
        return [*roll, el("button.primary.score", words, tap=Fill(pick))]
    label = turn.roll or "Pick a box"
    return [
        el("button.primary.rolls", label, tap=ROLL if turn.roll else None, key="roll"),
        el("button", "Release", tap=RELEASE_ALL if turn.may_release else None, key="release"),
    ]


def _drill(body: TableBody, puzzle: Puzzle, memo: Memo) -> Sections:
    """A drill. Its total stands by the title, as another row would push the card off a phone."""
    controls = el("div.controls", *_moves(body, puzzle), part="controls")
    answers = _answers("Answers", puzzle.answers, puzzle.own) if puzzle.answers else None
    story = el("p.dim", puzzle.heading), el("p", puzzle.story)
    return Sections(
        (card(body.cards, puzzle.your_turn, body.best.box if body.best else None, memo),),
        below=_feed("Drill", *story, *_why(puzzle.why, answers)),
        dock=(_DICE, controls if puzzle.your_turn else None),
        corner=(el("p.total", "Total ", el("b", str(body.cards.game.card.total))),),
        kind=_KIND,
    )


def _feed(label: str, *lines: Child) -> Node:
    return el("aside.feed", el("div", *lines), aria_label=label, key=label, tabindex=0, part="feed")


def _why(why: Why | None, answers: Node | None = None) -> Iterator[Child]:
    """The reason, any answers, and the figures. A phone has room for little but the first."""
    if why:
        yield el("p.reason", why.reason)
    yield answers
    if why:
        yield from blocks([phrases.side_by_side(why, _ODDS)])


def _talk(feed: Sequence[Remark], watchers: int, cheers: bool, chances: str, keys: Keys) -> Node:
    watching = el("p.dim", f"{watchers} watching") if watchers else None
    cheer = el("p.cheer", phrases.CHEER) if cheers else None
    odds = el("p.good", chances) if chances else None
    has_talk = any(remark.player for remark in feed)
    ignoring = (key for key in keys.every if has_talk and key.action == actions.IGNORE)
    ignore = (parts.button(key, "quiet.ignore") for key in ignoring)
    said = map(parts.remark, _talk_and_last_moves(feed, _LAST_MOVES))
    return _feed("Talk", _SEAL, *ignore, watching, *said, odds, cheer)


def _talk_and_last_moves(feed: Sequence[Remark], most: int) -> list[Remark]:
    """All the talk, and the last moves. More of those would push the last remark out of view."""
    moves = [at for at, remark in enumerate(feed) if not remark.player]
    last = moves[-(1 if len(moves) < len(feed) else most) :]
    return [remark for at, remark in enumerate(feed) if remark.player or at in last]


def _annotation(note: Annotation) -> Iterator[Child]:
    yield el("p", note.story)
    kind = "p.note" if note.grade.is_a_mistake else "p.good"
    yield el(kind, phrases.verdict_beside_dice(note))
    yield from _why(note.why)
    yield el("p.dim", f"Expected total {note.expected:.1f} after {note.heading}.")


def _ended(body: TableBody, ending: GameOver, memo: Memo) -> Sections:
    verdict = el("h2.cheer" if ending.verdict in _CHEERED else "h2.verdict", ending.verdict.value)
    picture = ending.finale and parts.picture("finale", f"finale-{ending.finale.name.lower()}")
    record = el("p.note.record", NEW_RECORD) if ending.finale is Finale.RECORD else None
    cards = body.cards
    result = (
        el("section.result", verdict, picture, record, *blocks([ending.table])),
        parts.talk(_talk_and_last_moves(ending.talk, 1)[-_LAST_WORDS:]),
    )
    has_seats = shows_one_card(cards.names)
    details = (
        players(cards.names, cards.game.cards, None, cards.bots) if has_seats else None,
        card(cards, False, None, memo),
        parts.top_scores(ending.top),
        el("p.small-print", f"Seed: {ending.seed or 'secret until the day closes'}"),
        _SEAL,
    )
    return parts.two_columns(result, details)._replace(place="over")


def _answers(title: str, answers: Sequence[Suggestion], own: int | None = None) -> Node:
    rows = [el("li.dim", el("span", title), "expected total")]
    for place, answer in enumerate(answers):
        figures = el("small.dim", answer.against(answers[0])), el("b", f"{answer.expected:.1f}")
        yours = el("em", "yours") if place == own else None
        rows.append(el("li", el("span", answer.choice), yours, *figures))
    return el("ol.lines.hint", *rows)


def dice(body: TableBody) -> list[Node]:
    """The dice, each of which is a part by itself."""
    works = bool((turn := body.turn) and turn.may_release)
    return [_die(die, body.cards.tumbling, works) for die in body.dice]


@recent(4096)
def _die(die: Die, tumbling: bool, works: bool) -> Node:
    place, slot, face, held, hinted = die
    if face:
        shown, words = el("span.face", data_face=face), str(face)
    elif tumbling:
        shown, words = el("span.face.tumbling"), "rolling"
    else:
        shown, words = el("span.face", UNROLLED[place]), "not rolled"
    return el(
        "button.die.hinted" if hinted else "button.die",
        shown,
        tap=Hold(slot) if works else None,
        part=f"die {place}",
        key=f"die {slot}",
        aria_label=f"Die {place + 1}: {words}",
        aria_pressed=held,
        data_sets=not held,
    )
