"""A profile's badges, and its chart of scores."""

from doorserver.pages.lists import Award, ScoreChart, Shelf
from doorserver.render.document import parts
from doorserver.render.document.nodes import Node, el

_WIDTH, _HEIGHT, _FOOT, _BARS = 300, 80, 15, 9
_PAR_INK, _OVER_INK, _UNDER_INK, _FIGURE_INK = "#ff5", "#3c3", "#2aa", "#fff"


def shelf(item: Shelf) -> Node:
    return parts.section(item.heading, el("table.list", el("tbody", *map(_award, item.awards))))


def score_chart(item: ScoreChart) -> Node:
    """The latest, each over its figure. Bars stand on zero, and par is a line."""
    scores, across, floor = item.scores[-_BARS:], _WIDTH // _BARS, _HEIGHT - _FOOT
    scale = (floor - 1) / max(item.par, *scores)
    bars, figures = [], []
    for place, score in enumerate(scores):
        x, ink = place * across, _OVER_INK if score > item.par else _UNDER_INK
        tall = round(score * scale)
        bars.append(el("path", d=f"M{x + 2} {floor}v-{tall}h{across - 4}v{tall}z", fill=ink))
        figures.append(el("text", str(score), x=x + across // 2, y=_HEIGHT - 1, fill=_FIGURE_INK))
    par = el("path", d=f"M0 {floor - round(item.par * scale)}h{_WIDTH}v1H0z", fill=_PAR_INK)
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    lettering = el("g", *figures, font_size=14, text_anchor="middle")
    picture = el("svg", *bars, par, lettering, viewBox=box, aria_hidden=True)
    caption = f"Recent scores, oldest first. The line is par, {item.par:.0f}."
    spoken = parts.unseen(", ".join(map(str, scores)))
    return el("figure", picture, el("figcaption", caption, spoken))


def _award(award: Award) -> Node:
    name = f"★ {award.name}" if award.earned else award.name
    about = el("th", name, " ", el("small", award.how), scope="row")
    if award.earned:
        return el("tr.inviting", about, el("td.rank.figure", award.earned))
    return el("tr", about, el("td.rank", award.progress or "not yet"))
