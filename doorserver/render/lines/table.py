"""What a table says: a player's own turn roll by roll, and of the others' only the outcome."""

from collections.abc import Iterator

from doorserver.model.coaching import Why
from doorserver.model.games import DAY_SECONDS
from doorserver.pages.page import Page
from doorserver.pages.table import (
    BOX_LETTERS,
    NEW_RECORD,
    Annotation,
    Cards,
    EventStandings,
    Finale,
    GameOver,
    Play,
    Puzzle,
    TableBody,
)
from doorserver.render.lines.blocks import Said, Script, listed, sentence
from doorserver.render.phrases import bonus_or_pace
from doorserver.rules.game import Game
from doorserver.rules.rulesets import TOP_TARGET
from doorserver.term.style import GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import counted, spaced

_INSTRUCTIONS = (
    "How to play: fill every box of your card, one a turn, for the highest total.",
    "You have three rolls a turn. keep 555 keeps three fives and rolls the rest.",
    "score fives ends the turn in that box, and card lists the boxes.",
)
_BEST, _OPEN = 3, 5  # boxes that a roll names: those that pay, or else any
_PLACINGS = 4  # of an event, that are read out
_ODDS = 4  # of two choices side by side, that are read out


def table(page: Page, body: TableBody, before: TableBody | None) -> Script:
    cards, beside = body.cards, body.beside
    match beside:
        case Play():
            yield from _play(page, body, beside, before)
        case GameOver():
            yield from _ending(page, beside)
        case Annotation():
            yield from _annotation(page, beside)
        case Puzzle():
            yield from _puzzle(page, body, beside)
        case None:
            yield Said(f"{page.status} {totals(cards)}")


def time_left(body: TableBody) -> str:
    if body.clock is None:
        return ""
    units = ((DAY_SECONDS, "day"), (3600, "hour"), (60, "minute"), (1, "second"))
    size, unit = next((pair for pair in units if body.clock >= 2 * pair[0]), units[-1])
    return f"{counted(body.clock // size, unit)} on the clock."


def _play(page: Page, body: TableBody, play: Play, before: TableBody | None) -> Script:
    cards, game = body.cards, body.cards.game
    turn = (game.seat, game.card.filled)
    if body.teaching:
        yield from map(Said, _INSTRUCTIONS)
    yield from play.talk
    yield from _away_or_back(body, before)
    if before is None:
        standing = f"{page.detail}. {totals(cards)} {time_left(body)}"
    else:
        standing = f"Round {game.round}. {totals(cards)}"
    if play.field:
        standing = f"{page.detail}. {time_left(body) if before is None else ''}"
        yield Said(standings(play.field), topic=(play.field.heading, play.your_turn))
    if play.your_turn and not game.dice:
        yield Said(f"{standing} {page.status}", LIGHT_GREEN, turn)
    elif play.your_turn:
        yield Said(standing, topic=turn)
        yield from _own_roll(page, body, play)
    else:
        yield Said(standing, background=True)
        yield Said(play.chances)
        is_watching = play.way_out is None and cards.own is None
        yield Said(page.status, topic=(turn, game.rolls if is_watching else "not theirs"))
    if cards.own in game.gone:
        yield Said("You are out of this game. Type leave, or stay to hear how it ends.")
    elif before is None:
        yield Said(what_to_type(page, play))


def _own_roll(page: Page, body: TableBody, play: Play) -> Script:
    game = body.cards.game
    roll = (game.seat, game.card.filled, game.rolls)
    yield Said(page.status, LIGHT_GREEN, (roll, "dice"))
    if play.cheer:
        yield Said("Yacht-Zee! Five alike.", YELLOW, (roll, "cheer"))
    yield Said(best_boxes(game), topic=(roll, "best"))
    yield from _holds_and_pick(body)
    if play.hint:
        best, others = play.hint[0], play.hint[1:3]
        worse = (f"{other.choice}, {best.expected - other.expected:.1f} less" for other in others)
        yield Said(f"Hint: {best.choice}. Your expected total is {best.expected:.1f}.", LIGHT_CYAN)
        yield from map(Said, _why(play.why))
        yield Said(f"Next best: {'; '.join(worse)}." if others else "")


def _why(why: Why | None) -> Iterator[str]:
    if why is None:
        return
    yield why.reason
    if odds := [row.cells for row in why.odds(_ODDS)]:
        pairs = "; ".join(f"{thing}, {better} against {other}" for thing, better, other in odds)
        yield f"How it ends, {why.better} against {why.other}: {pairs}."


def _away_or_back(body: TableBody, before: TableBody | None) -> Script:
    names, away = body.cards.names, _away(body)
    for seat in away:
        yield Said(f"{names[seat]} is away.")
    for seat in _away(before) if before else ():
        if seat not in (*away, *body.cards.game.gone):
            yield Said(f"{names[seat]} is back.")


def _away(body: TableBody) -> list[int]:
    """The seats whose players are away. Before the first roll, they may only be on their way."""
    if not (isinstance(body.beside, Play) and body.cards.game.rolled):
        return []
    return sorted(body.beside.away)


def what_to_type(page: Page, play: Play) -> str:
    if play.roll:
        return f"Type roll for {play.roll}, or help."
    if play.your_turn:
        return "Type score and a box, or help."
    return f"Type {listed(key.label for key in page.keys.bars[0])}."


def _ending(page: Page, ending: GameOver) -> Script:
    yield from ending.talk
    yield Said(f"{page.status} {sentence(ending.verdict.value.capitalize())}", WHITE)
    if len(ending.standings) > 1:
        for place, name, total, rating in ending.standings:
            rest = listed((name, total, rating and f"rated {rating}"))
            yield Said(f"{place}: {rest}." if place else f"{rest}.", topic=name)
    if ending.finale is Finale.RECORD:
        yield Said(NEW_RECORD, YELLOW)
    for entry in ending.top.entries:
        if entry.game == ending.top.new_game:
            yield Said(f"{entry.name} is number {entry.rank} in the {ending.top.title}.")
    yield Said("Enter goes on. Or type review, card, say or leave.")


def _annotation(page: Page, note: Annotation) -> Script:
    texts = (
        f"{note.heading.capitalize()}. {page.status}",
        note.story,
        note.verdict,
        *_why(note.why),
    )
    return (Said(text, topic=(note.heading, text)) for text in texts)


def _puzzle(page: Page, body: TableBody, puzzle: Puzzle) -> Script:
    game = body.cards.game
    if puzzle.answers:
        yield Said(puzzle.story, WHITE)
        yield from _answers(puzzle)
        yield from map(Said, _why(puzzle.why))
        return
    _, *boxes = card(body.cards, game.seat)
    question = [
        (sentence(puzzle.heading), LIGHT_CYAN),
        (page.status, LIGHT_GREEN),
        *((text, GREY) for text in boxes),
        (puzzle.story, WHITE),
        (what_answers(puzzle) if puzzle.roll else "", GREY),
    ]
    # Two drills running may share a sentence, and each must be heard whole.
    yield from (Said(text, style, (game, text)) for text, style in question)
    yield from _holds_and_pick(body)


def what_answers(puzzle: Puzzle) -> str:
    if puzzle.roll:
        return "Type keep and the faces, or score and a box."
    return "Type score and a box."


def _answers(puzzle: Puzzle) -> Script:
    best = puzzle.answers[0]
    for place, answer in enumerate(puzzle.answers):
        whose = ", your answer" if place == puzzle.own else ""
        worth = f"{answer.choice}{whose}, expects {answer.expected:.1f}"
        if place:
            yield Said(f"Then {worth}, which is {best.expected - answer.expected:.1f} less.")
        else:
            yield Said(f"Best: {worth}.", LIGHT_GREEN)


def totals(cards: Cards) -> str:
    """Every player's total, the caller's own first."""
    seats = sorted(range(len(cards.names)), key=lambda seat: seat != cards.own)
    names = [cards.names[seat] for seat in seats]
    names[0] = f"{names[0]} has" if cards.own is None else "You have"
    points = (cards.game.cards[seat].total for seat in seats)
    return listed(f"{name} {total}" for name, total in zip(names, points, strict=True)) + "."


def standings(field: EventStandings) -> str:
    """The leaders and the caller, each with what they made of the dice."""
    if not field.standings.placings[0].total:
        return f"{field.in_brief}, all on the same dice."
    placings = field.placings(_PLACINGS)
    told = (listed((f"{name} {total}", made)) for _, name, total, made, _ in placings)
    return f"{field.heading}: {'; '.join(told)}. You are {field.in_brief}."


def best_boxes(game: Game) -> str:
    pays = game.options
    paying = sorted((box for box in pays if pays[box]), key=lambda box: -pays[box])
    named = [f"{game.rules.box(box).label} {pays[box]}" for box in paying[:_BEST]]
    if named:
        return f"Pays most: {listed(named)}."
    still_open = [game.rules.box(box).label for box in pays]
    more = f", and {len(still_open) - _OPEN} more" if len(still_open) > _OPEN else ""
    return f"Nothing pays. Open: {listed(still_open[:_OPEN])}{more}."


def card(cards: Cards, seat: int) -> list[str]:
    """A card in sentences. The open boxes come first, with what the dice would pay in them."""
    game = cards.game
    scores, rules = game.cards[seat], game.rules
    pays = game.options if seat == game.seat and not game.over else {}
    still_open, filled = [], []
    for letter, box, points in zip(BOX_LETTERS, rules.boxes, scores.points, strict=False):
        if points is not None:
            filled.append(f"{box.label} {points}")
        elif box.id in pays:
            still_open.append(f"{letter} {box.label} {pays[box.id]}")
        else:
            still_open.append(f"{letter} {box.label}")
    lines = ["Your card." if seat == cards.own else f"The card of {cards.names[seat]}."]
    if still_open:
        lines.append(f"Open{', and what each pays' if pays else ''}: {listed(still_open)}.")
    if filled:
        lines.append(f"Filled: {listed(filled)}.")
    sums = [f"Top sum {scores.top}, of {TOP_TARGET} for the bonus."] if rules.bonus else []
    if rules.bonus and scores.bonus_is_open and scores.pace:
        sums.append(f"That is {bonus_or_pace(scores, briefly=False)}.")
    earned = {"Bonus": scores.bonus, "Extra": scores.extra}
    sums += [f"{name} {points}." for name, points in earned.items() if points]
    return [*lines, " ".join([*sums, f"Total {scores.total}."])]


def _holds_and_pick(body: TableBody) -> Script:
    cards, game = body.cards, body.cards.game
    if not game.rolls_left:
        yield Said("Score a box.", topic=(game.seat, game.card.filled, "last"))
    else:
        yield Said(still_held(body), topic=(game.rolls, body.held))
    if cards.pick:
        label, points = game.rules.box(cards.pick).label, game.options[cards.pick]
        yield Said(f"Picked {label}, for {points}. Type score to take it.")


def still_held(body: TableBody) -> str:
    game = body.cards.game
    faces = spaced(sorted(game.dice[slot] for slot in body.held))
    return f"Holding {faces}." if body.held and game.rolls_left else ""
