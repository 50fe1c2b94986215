"""What the score sheet and the review say."""

from doorserver.pages.results import MISTAKE_LETTERS, ReviewBody, SheetBody
from doorserver.render import phrases
from doorserver.render.lines.said import Said, Script, listed
from doorserver.text import counted


def sheet(body: SheetBody) -> Script:
    for name, cards, wins in body.players:
        totals = [card.total for card in cards]
        text = f"{name}: {listed(totals)}."
        if len(totals) > 1:
            text += f" In all {sum(totals)}."
        if len(body.players) > 1:
            text += f" {counted(wins, 'win')}."
        yield Said(text)
    yield from body.talk


def review(body: ReviewBody) -> Script:
    for number, it in enumerate(body.players, 1):
        name = f"{number}: {it.name}" if len(body.players) > 1 else it.name
        luck = f"{'good' if it.luck >= 0 else 'bad'} luck {abs(it.luck):.1f}"
        yield Said(
            f"{name} scored {it.total}: par {it.par:.1f}, {luck}, given away {it.given_away:.1f}."
        )
    name = body.players[body.chosen].name
    if not body.mistakes:
        yield Said(f"No choice of {name} gave anything away.")
    else:
        yield Said(f"Costliest choices of {name}:")
    for letter, mistake in zip(MISTAKE_LETTERS, body.mistakes, strict=False):
        text = (
            f"{letter}: round {mistake.round}, {phrases.spaced(mistake.dice)}."
            f" Chose {mistake.chosen}; {mistake.better} was {mistake.cost:.1f} better."
        )
        yield Said(text, topic=(body.chosen, text))
    yield Said(phrases.unfinished_card(body))
    yield Said(body.remark)


def seal_of_review(body: ReviewBody) -> list[str]:
    seed = phrases.seed_or_secret(body.seed)
    return [f"Game {body.game}.", f"Seed {seed}.", f"Hash {body.hash}."]
