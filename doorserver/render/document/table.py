"""The table: in play, at its end, in a drill and in a replay."""

from collections.abc import Iterator, Sequence

from doorserver.pages.actions import HINT, RELEASE_ALL, ROLL, SEAL, TALK, Command, Fill, Hold
from doorserver.pages.keys import Key, Keys
from doorserver.pages.table import (
    HASH_SHOWN,
    NEW_RECORD,
    Annotation,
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
from doorserver.render.document import art, parts
from doorserver.render.document.card import card, players
from doorserver.render.document.nodes import Child, Node, el
from doorserver.render.document.parts import Sections, die, name
from doorserver.render.document.touch import label_of
from doorserver.render.grid.table.dice import slots_in_order
from doorserver.render.grid.table.side import HURRY_SECONDS, clock_face
from doorserver.rules.rulesets import DICE

_CHEERED = (Verdict.HIGH_SCORE, Verdict.WIN, Verdict.DRAW)
_IGNORE = Command("ignore")
_IN_THE_CORNER = (Command("resign"), Command("help"), Command("leave"))  # far from Roll


def table(body: TableBody, keys: Keys) -> Sections:
    cards = body.cards
    match beside := body.beside:
        case Play():
            return _in_play(body, beside, keys)
        case GameOver():
            return _ended(body, beside)
        case Puzzle():
            return _drill(body, beside)
        case _:
            story = _feed("This choice", *_annotation(beside)) if beside else _feed("The end")
            above = players(cards, (), None)
            return Sections((card(cards, False),), above, story, (dice(body),) if beside else ())


def _in_play(body: TableBody, play: Play, keys: Keys) -> Sections:
    shown = dict.fromkeys(filter(None, (play.way_out, *keys.bars[0])))
    corner = [parts.button(key, "quiet") for key in shown if key.action in _IN_THE_CORNER]
    controls = _controls(body, play, [key for key in shown if key.action not in _IN_THE_CORNER])
    return Sections(
        (card(body.cards, play.your_turn, play.hint[0].box if play.hint else None),),
        players(body.cards, play.about, _clock(body.clock)),
        _hint(play.hint) if play.hint else _talk(play, keys),
        (dice(body), el("div.controls", *controls, part="controls")),
        corner,
    )


def _controls(body: TableBody, play: Play, keys: Sequence[Key]) -> Iterator[Node]:
    """Roll keeps its place and the focus all through a game, whether or not it can be used."""
    by_action = {key.action: key for key in keys if key.action}
    talk, hurry, hint = (by_action.pop(it, None) for it in (TALK, ROLL, HINT))
    if talk:
        yield parts.button(talk)
    if play.your_turn:
        yield from _moves(body, play)
    elif hurry:
        yield el("button.wide", label_of(hurry), tap=ROLL, key="roll")
    elif not by_action:
        yield el("button.wide", "Roll", key="roll")
    if hint:
        yield el("button", "Take it" if play.hint else "Hint", tap=HINT, data_key=hint.shown)
    yield from (parts.button(key, "wide") for key in by_action.values())


def _moves(body: TableBody, turn: Play | Puzzle) -> Iterator[Node]:
    """A tap only picks a box. The button that scores it is here, far from the finger."""
    pick = body.cards.pick
    if turn.roll or not pick:
        words, kind = turn.roll or "Pick a box", "button.wide" if pick else "button.primary"
        yield el(kind, words, tap=ROLL if turn.roll else None, key="roll")
    if pick:
        words = phrases.capitalised(phrases.scoring(body.cards.game, pick))
        yield el("button.primary.score", words, tap=Fill(pick))
    else:
        yield el("button", "Release", tap=RELEASE_ALL if turn.may_release else None, key="release")


def _drill(body: TableBody, it: Puzzle) -> Sections:
    """The total stands by the title, as a row of its own would push the card off a phone."""
    controls = el("div.controls", *_moves(body, it), part="controls")
    return Sections(
        (card(body.cards, it.your_turn, body.best.box if body.best else None),),
        below=_feed("Drill", *puzzle(it)),
        dock=(dice(body), controls if it.your_turn else None),
        corner=(el("p.total", "Total ", el("b", str(body.cards.game.card.total))),),
    )


def _feed(label: str, *lines: Child) -> Node:
    return el("aside.feed", el("div", *lines), aria_label=label, key=label, part="feed")


def _talk(play: Play, keys: Keys) -> Node:
    watchers = el("p.dim", f"{play.watchers} watching") if play.watchers else None
    cheer = el("p.cheer", phrases.CHEER) if play.cheer else None
    has_talk = any(remark.player for remark in play.talk)
    ignore = [
        parts.button(key, "quiet.ignore")
        for key in keys.every
        if has_talk and key.action == _IGNORE
    ]
    return _feed("Talk", _seal(play.hash), *ignore, watchers, *map(parts.remark, play.talk), cheer)


def _seal(digest: str) -> Node:
    words = f"Fair dice: hash {digest[:HASH_SHOWN]}"
    return el("button.quiet.seal", words, tap=SEAL, data_key="#")


def _hint(suggestions: Sequence[Suggestion]) -> Node:
    rows = (el("li", el("span", it.choice), el("b", f"{it.expected:.1f}")) for it in suggestions)
    heading = el("li.dim", el("span", "Hint"), "expected total")
    return _feed("Hint", el("ol.lines.hint", heading, *rows))


def _clock(seconds: int | None) -> Node | None:
    if seconds is None:
        return None
    _, text = clock_face(seconds)
    return el(
        "span.clock.bad" if seconds <= HURRY_SECONDS else "span.clock", str(text), role="timer"
    )


def _annotation(it: Annotation) -> Iterator[Node]:
    yield el("p", it.story)
    yield el("p.note" if it.better else "p.good", phrases.what_was_better(it))
    yield el("p.dim", f"Expected total {it.expected:.1f} after {it.heading}.")


def _ended(body: TableBody, ending: GameOver) -> Sections:
    standings = (
        el("li", el("span.rank", place), name(who), el("span.dim", rating), el("b", total))
        for place, who, total, rating in ending.standings
    )
    verdict = el("h2.cheer" if ending.verdict in _CHEERED else "h2.verdict", ending.verdict.value)
    picture = art.scene(ending.finale) if ending.finale else None
    record = el("p.note.record", NEW_RECORD) if ending.finale is Finale.RECORD else None
    return Sections(
        (
            el("section.result", verdict, picture, record, el("ol.lines", *standings)),
            card(body.cards, False),
            parts.talk(ending.talk),
            parts.top_scores(ending.top),
            parts.proof(Seed=phrases.seed_or_secret(ending.seed)),
            _seal(ending.hash),
        ),
        place="over",
    )


def puzzle(it: Puzzle) -> Iterator[Node]:
    yield el("p.dim", it.heading)
    yield el("p", it.story)
    if it.answers:
        heading = el("li.dim", el("span", "Answers"), "expected total")
        yield el("ol.lines.hint", heading, *(_answer(it, at) for at in range(len(it.answers))))


def _answer(it: Puzzle, place: int) -> Node:
    answer = it.answers[place]
    return el(
        "li",
        el("span", answer.choice),
        el("em", "yours") if place == it.own else None,
        el("small.dim", answer.against(it.answers[0])),
        el("b", f"{answer.expected:.1f}"),
    )


def dice(body: TableBody) -> Node:
    """A die that tumbles is sent with no face."""
    cards, game = body.cards, body.cards.game
    known = game.held if cards.tumbling else range(len(game.dice))
    faces = {slot: game.dice[slot] for slot in known}
    slots = slots_in_order(cards) if cards.by_face else range(DICE)
    buttons = (_die(body, place, slot, faces.get(slot, 0)) for place, slot in enumerate(slots))
    return el("div.dice", *buttons, role="group", aria_label="Dice", part="dice")


def _die(body: TableBody, place: int, slot: int, face: int) -> Node:
    if face:
        shown, words = die(face), str(face)
    elif body.cards.tumbling:
        shown, words = el("span.face.tumbling"), "rolling"
    else:
        shown, words = el("span.face", UNROLLED[place]), "not rolled"
    return el(
        "button.die.hinted" if body.best and slot in body.best.keep else "button.die",
        shown,
        tap=Hold(slot) if body.turn and body.turn.may_release else None,
        key=f"die {slot}",
        aria_label=f"Die {place + 1}: {words}",
        aria_pressed=slot in body.held,
        data_sets=slot not in body.held,
    )
