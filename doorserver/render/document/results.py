"""The score sheet and the review."""

from doorserver.pages.actions import Choose, Open
from doorserver.pages.results import Breakdown, Mistake, ReviewBody, Series, SheetBody
from doorserver.render import phrases
from doorserver.render.document import parts
from doorserver.render.document.nodes import Node, el
from doorserver.render.document.parts import Sections, name, section

_TERMS = (
    "A total is par, plus luck, less what was given away."
    " Par is perfect play with average dice, and luck is what the rolls added."
)


def sheet(body: SheetBody) -> Sections:
    players = (_series(it, phrases.wins_after_name(body, it)) for it in body.players)
    return Sections((*players, parts.talk(body.talk), parts.top_scores(body.top)))


def _series(series: Series, wins: str) -> Node:
    rows = (
        el("tr", el("th", label, scope="row"), *(el("td", str(it)) for it in (*each, sum(each))))
        for label, each in phrases.sums_of(series).items()
    )
    games = (str(number + 1) for number in range(len(series.cards)))
    heading = el("h2", el("span", name(series.name), wins))
    return el("section", heading, parts.headed_table(("Game", *games, "Sum"), rows, "sheet"))


def review(body: ReviewBody) -> Sections:
    players = (_breakdown(at, it, at == body.chosen) for at, it in enumerate(body.players))
    mistakes = [_mistake(row, it) for row, it in enumerate(body.mistakes)]
    flawless = el("p.good", phrases.NO_MISTAKES)
    return Sections(
        (
            el("ul.choices.breakdowns", *players),
            el("p.dim", _TERMS),
            section(
                f"Costliest choices: {body.players[body.chosen].name}",
                el("ol.choices.mistakes", *mistakes) if mistakes else flawless,
                parts.sentence("p.dim", phrases.unfinished_card(body)),
                parts.sentence("p.dim", body.remark),
            ),
            parts.proof(Game=body.game, Seed=phrases.seed_or_secret(body.seed), Hash=body.hash),
        )
    )


def _breakdown(place: int, it: Breakdown, chosen: bool) -> Node:
    luck = el("span.good" if it.luck >= 0 else "span.bad", f"luck {it.luck:+.1f}")
    terms = el("small", f"Par {it.par:.1f}, ", luck, f", gave away {it.given_away:.1f}")
    words = (name(it.name), " ", el("b", str(it.total)), " ", terms)
    return el("li", el("button", *words, tap=Choose(place), aria_pressed=chosen))


def _mistake(row: int, it: Mistake) -> Node:
    faces = phrases.spaced(it.dice)
    dice = el("span.roll", *map(parts.die, it.dice), role="img", aria_label=faces)
    lead = el("span", f"Round {it.round} ", dice)
    cost = el("b", parts.unseen(" cost "), f"{it.cost:.1f}")
    choices = (el("small", f" Chose: {it.chosen}"), el("small.good", f" Better: {it.better}"))
    return el("li", el("button", lead, cost, *choices, tap=Open(row)))
