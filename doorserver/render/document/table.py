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
    Field,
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
from doorserver.render.document.parts import Child, Node, Sections, el, label_of, place_of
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


def table(body: TableBody, keys: Keys, kept: Memo) -> Sections:
    """But for the dice themselves."""
    cards = body.cards
    match beside := body.beside:
        case Play():
            return _in_play(body, beside, keys, kept)
        case GameOver():
            return _ended(body, beside, kept)
        case Puzzle():
            return _drill(body, beside, kept)
        case _:
            story = _feed("This choice", *_annotation(beside)) if beside else _feed("The end")
            above = players(cards.names, cards.game.cards, cards.mover, cards.bots)
            main, dock = (card(cards, False, None, kept),), (_DICE,) if beside else ()
            return Sections(main, above, story, dock, kind=_KIND)


def _in_play(body: TableBody, play: Play, keys: Keys, kept: Memo) -> Sections:
    cards, game = body.cards, body.cards.game
    corner, others = kept(_corner, play.way_out, keys)
    controls = kept(
        _controls, _moves(body, play) if play.your_turn else (), others, bool(play.hint)
    )
    talk = kept(_talk, play.talk, play.watchers, play.cheer, play.chances, keys)
    standing = cards.names, game.cards, game.seat, cards.bots
    return Sections(
        (kept(card, cards, play.your_turn, play.hint[0].box if play.hint else None, kept),),
        kept(_field, play.field, body.clock)
        if play.field
        else kept(players, *standing, play.about, body.clock),
        _feed("Hint", *_why(play.why, _answers("Hint", play.hint))) if play.hint else talk,
        (_DICE, controls),
        corner,
        kind=_KIND,
    )


def _field(field: Field, seconds: int | None) -> Node:
    """Its rows are as many in every round, so that the card stays under the finger."""
    rows = []
    for it in field.standings.around(field.viewer, _PLACINGS):
        who = el("span.rank", str(it.place)), parts.name(it.name)
        score = el("small", it.made), el("b", str(it.total))
        rows.append(el("li", *who, *score, aria_current=it.player == field.viewer or None))
    top = el("p", el("span", f"{field.heading}: {field.in_brief}"), clock(seconds))
    return el("section.field", top, el("ol", *rows), aria_label="Standings", part="players")


def _corner(way_out: Key | None, keys: Keys) -> tuple[list[Node], list[Key]]:
    """Its buttons, and the keys that are left for the controls."""
    shown = dict.fromkeys(filter(None, (way_out, *keys.bars[0])))
    corner = [parts.button(key, "quiet") for key in shown if key.action in _IN_THE_CORNER]
    return corner, [key for key in shown if key.action not in _IN_THE_CORNER]


def _controls(moves: Sequence[Node], keys: Sequence[Key], has_hint: bool) -> Node:
    """Roll keeps its place and the focus all through a game, whether or not it can be used."""
    by_action = {key.action: key for key in keys if key.action}
    talk, hurry, hint = (by_action.pop(it, None) for it in (TALK, ROLL, HINT))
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
    """A tap only picks a box. The button that scores it is here, far from the finger."""
    if not (pick := body.cards.pick):
        roll = el(
            "button.primary.rolls",
            turn.roll or "Pick a box",
            tap=ROLL if turn.roll else None,
            key="roll",
        )
        release = RELEASE_ALL if turn.may_release else None
        return [roll, el("button", "Release", tap=release, key="release")]
    words = capitalised(phrases.scoring(body.cards.game, pick))
    score = el("button.primary.score", words, tap=Fill(pick))
    return (
        [el("button.wide.rolls", turn.roll, tap=ROLL, key="roll"), score] if turn.roll else [score]
    )


def _drill(body: TableBody, it: Puzzle, kept: Memo) -> Sections:
    """The total stands by the title, as a row of its own would push the card off a phone."""
    controls = el("div.controls", *_moves(body, it), part="controls")
    answers = _answers("Answers", it.answers, it.own) if it.answers else None
    return Sections(
        (card(body.cards, it.your_turn, body.best.box if body.best else None, kept),),
        below=_feed("Drill", el("p.dim", it.heading), el("p", it.story), *_why(it.why, answers)),
        dock=(_DICE, controls if it.your_turn else None),
        corner=(el("p.total", "Total ", el("b", str(body.cards.game.card.total))),),
        kind=_KIND,
    )


def _feed(label: str, *lines: Child) -> Node:
    return el("aside.feed", el("div", *lines), aria_label=label, key=label, tabindex=0, part="feed")


def _why(why: Why | None, answers: Node | None = None) -> Iterator[Child]:
    """The reason comes first, as a phone has room for little else."""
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
    ignore = [
        parts.button(key, "quiet.ignore")
        for key in keys.every
        if has_talk and key.action == actions.IGNORE
    ]
    said = map(parts.remark, _talk_and_last_moves(feed, _LAST_MOVES))
    return _feed("Talk", _SEAL, *ignore, watching, *said, odds, cheer)


def _talk_and_last_moves(feed: Sequence[Remark], most: int) -> list[Remark]:
    """Moves follow the last remark, and so would push it out of view if they were all kept."""
    moves = [at for at, remark in enumerate(feed) if not remark.player]
    kept = moves[-(1 if len(moves) < len(feed) else most) :]
    return [remark for at, remark in enumerate(feed) if remark.player or at in kept]


def _annotation(it: Annotation) -> Iterator[Child]:
    yield el("p", it.story)
    yield el("p.note" if it.grade.is_a_mistake else "p.good", phrases.verdict_beside_dice(it))
    yield from _why(it.why)
    yield el("p.dim", f"Expected total {it.expected:.1f} after {it.heading}.")


def _ended(body: TableBody, ending: GameOver, kept: Memo) -> Sections:
    verdict = el("h2.cheer" if ending.verdict in _CHEERED else "h2.verdict", ending.verdict.value)
    picture = ending.finale and parts.picture("finale", f"finale-{ending.finale.name.lower()}")
    record = el("p.note.record", NEW_RECORD) if ending.finale is Finale.RECORD else None
    cards = body.cards
    result = (
        el("section.result", verdict, picture, record, *blocks([ending.table])),
        parts.talk(_talk_and_last_moves(ending.talk, 1)[-_LAST_WORDS:]),
    )
    details = (
        players(cards.names, cards.game.cards, None, cards.bots)
        if shows_one_card(cards.names)
        else None,
        card(cards, False, None, kept),
        parts.top_scores(ending.top),
        el("p.small-print", f"Seed: {phrases.seed_or_secret(ending.seed)}"),
        _SEAL,
    )
    return parts.two_columns(result, details)._replace(place="over")


def _answers(title: str, answers: Sequence[Suggestion], own: int | None = None) -> Node:
    rows = [el("li.dim", el("span", title), "expected total")]
    for place, answer in enumerate(answers):
        figures = el("small.dim", answer.against(answers[0])), el("b", f"{answer.expected:.1f}")
        rows.append(
            el(
                "li",
                el("span", answer.choice),
                el("em", "yours") if place == own else None,
                *figures,
            )
        )
    return el("ol.lines.hint", *rows)


def dice(body: TableBody) -> list[Node]:
    """Each is a part by itself."""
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
