"""The table: in play, at its end, in a drill and in a replay."""

from collections.abc import Iterator, Sequence

from doorserver.model.messages import Remark
from doorserver.pages.actions import (
    HELP,
    HINT,
    IGNORE,
    LEAVE,
    RELEASE_ALL,
    RESIGN,
    ROLL,
    SEAL,
    TALK,
    Fill,
    Hold,
)
from doorserver.pages.keys import Key, Keys
from doorserver.pages.table import (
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
from doorserver.render.document.nodes import Child, Node, el, place_of
from doorserver.render.document.parts import Sections, label_of, name
from doorserver.render.rendering import Memo
from doorserver.rules.rulesets import DICE
from doorserver.term.recent import recent

_CHEERED = (Verdict.HIGH_SCORE, Verdict.WIN, Verdict.DRAW)
_IN_THE_CORNER = (RESIGN, HELP, LEAVE)  # far from Roll
_DICE = el(
    "div.dice",
    *(place_of(f"die {it}") for it in range(DICE)),
    role="group",
    aria_label="Dice",
    part="dice",
)
_SEAL = el("button.quiet.seal", "Fair dice", tap=SEAL, data_key="#")
_LAST_MOVES, _LAST_WORDS = 4, 10


def table(body: TableBody, keys: Keys, kept: Memo) -> Sections:
    """But for the dice themselves."""
    cards = body.cards
    match beside := body.beside:
        case Play():
            return _in_play(body, beside, keys, kept)
        case GameOver():
            return _ended(body, beside)
        case Puzzle():
            return _drill(body, beside)
        case _:
            story = _feed("This choice", *_annotation(beside)) if beside else _feed("The end")
            above = players(
                cards.names,
                cards.game.cards,
                None if cards.game.over else cards.game.seat,
                cards.bots,
                (),
                None,
            )
            return Sections((card(cards, False),), above, story, (_DICE,) if beside else ())


def _in_play(body: TableBody, play: Play, keys: Keys, kept: Memo) -> Sections:
    cards, game = body.cards, body.cards.game
    corner, others = kept(_corner, play.way_out, keys)
    standing = cards.names, game.cards, game.seat, cards.bots
    return Sections(
        (card(cards, play.your_turn, play.hint[0].box if play.hint else None),),
        kept(players, *standing, play.about, body.clock),
        _hint(play.hint) if play.hint else kept(_talk, play.talk, play.watchers, play.cheer, keys),
        (_DICE, el("div.controls", *_controls(body, play, others), part="controls")),
        corner,
    )


def _corner(way_out: Key | None, keys: Keys) -> tuple[list[Node], list[Key]]:
    """Its buttons, and the keys that are left for the controls."""
    shown = dict.fromkeys(filter(None, (way_out, *keys.bars[0])))
    corner = [parts.button(key, "quiet") for key in shown if key.action in _IN_THE_CORNER]
    return corner, [key for key in shown if key.action not in _IN_THE_CORNER]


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
        dock=(_DICE, controls if it.your_turn else None),
        corner=(el("p.total", "Total ", el("b", str(body.cards.game.card.total))),),
    )


def _feed(label: str, *lines: Child) -> Node:
    return el("aside.feed", el("div", *lines), aria_label=label, key=label, part="feed")


def _talk(feed: Sequence[Remark], watchers: int, cheers: bool, keys: Keys) -> Node:
    watching = el("p.dim", f"{watchers} watching") if watchers else None
    cheer = el("p.cheer", phrases.CHEER) if cheers else None
    has_talk = any(remark.player for remark in feed)
    ignore = [
        parts.button(key, "quiet.ignore") for key in keys.every if has_talk and key.action == IGNORE
    ]
    said = map(parts.remark, _talk_and_last_moves(feed))
    return _feed("Talk", _SEAL, *ignore, watching, *said, cheer)


def _talk_and_last_moves(feed: Sequence[Remark]) -> list[Remark]:
    """Moves follow the last remark, and so would push it out of view if they were all kept."""
    moves = [at for at, remark in enumerate(feed) if not remark.player]
    kept = moves[-(1 if len(moves) < len(feed) else _LAST_MOVES) :]
    return [remark for at, remark in enumerate(feed) if remark.player or at in kept]


def _hint(suggestions: Sequence[Suggestion]) -> Node:
    rows = (el("li", el("span", it.choice), el("b", f"{it.expected:.1f}")) for it in suggestions)
    heading = el("li.dim", el("span", "Hint"), "expected total")
    return _feed("Hint", el("ol.lines.hint", heading, *rows))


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
    picture = art.SCENES[ending.finale] if ending.finale else None
    record = el("p.note.record", NEW_RECORD) if ending.finale is Finale.RECORD else None
    return Sections(
        (
            el("section.result", verdict, picture, record, el("ol.lines", *standings)),
            card(body.cards, False),
            parts.talk(ending.talk[-_LAST_WORDS:]),
            parts.top_scores(ending.top),
            el("p.small-print", f"Seed: {phrases.seed_or_secret(ending.seed)}"),
            _SEAL,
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
    """Each is a part by itself. One that tumbles is sent with no face."""
    cards, game, turn = body.cards, body.cards.game, body.turn
    known = game.held if cards.tumbling else range(len(game.dice))
    hinted, works = best.keep if (best := body.best) else (), bool(turn and turn.may_release)
    buttons = [
        _die(
            place,
            slot,
            game.dice[slot] if slot in known else 0,
            cards.tumbling,
            slot in body.held,
            slot in hinted,
            works,
        )
        for place, slot in enumerate(cards.slots)
    ]
    return Node(
        "",
        tuple([it.parts[0] for it in buttons]),
        tuple([tap for it in buttons for tap in it.taps]),
    )


@recent(4096)
def _die(
    place: int, slot: int, face: int, tumbling: bool, held: bool, hinted: bool, works: bool
) -> Node:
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
