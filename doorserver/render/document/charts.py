"""The pictures that are drawn from figures: a chart of bars, and the graph of the chance to win."""

from doorserver.pages.blocks import Chart, Graph
from doorserver.render.document import parts
from doorserver.render.document.nodes import Node, el
from doorserver.render.phrases import caption_of

_CHART_WIDTH, _CHART_HEIGHT, _CHART_FOOT, _BARS = 300, 80, 15, 8
_PAR_INK, _OVER_INK, _UNDER_INK, _FIGURE_INK = "#ff5", "#3c3", "#2aa", "#fff"


def graph(block: Graph) -> Node:
    """A line for each seat, in its own colour and dashes. It is stretched to its place."""
    last, lines, legend = len(block.chances) - 1, [], []
    for seat, name in enumerate(block.names):
        kind = f"seat-{seat}.own" if seat == block.seat else f"seat-{seat}"
        points = (f"{turn} {100 - round(100 * it[seat])}" for turn, it in enumerate(block.chances))
        lines.append(el(f"path.{kind}", d=f"M{' '.join(points)}"))
        sample = el("svg", el(f"path.{kind}", d="M0 5H28"), viewBox="0 0 28 10", aria_hidden=True)
        legend.append(el("li", sample, parts.name(name)))
    band = el("svg", el("path.turning", d="M9 0h10v10H9z"), viewBox="0 0 28 10", aria_hidden=True)
    legend.append(el("li", band, "turning point"))
    plot = el(
        "svg",
        el("path.turning", d=f"M{block.turning_point - 1} 0h1v100h-1z"),
        el("path.rules", d=f"M0 0H{last}M0 50H{last}M0 100H{last}"),
        *lines,
        viewBox=f"0 -2 {last} 104",
        preserveAspectRatio="none",
    )
    scale = el("div", *(el("span", it) for it in ("100%", "50%", "0%")))
    return el(
        "figure.graph",
        el("ul", el("li", el("b", "Chance to win")), *legend),
        el("div", scale, plot, aria_hidden=True),
        el("figcaption", block.story),
    )


def chart(block: Chart) -> Node:
    """The latest values, each over its figure. Scores stand on zero, and par is a line."""
    values, across, floor = (
        block.values[-_BARS:],
        _CHART_WIDTH // _BARS,
        _CHART_HEIGHT - _CHART_FOOT,
    )
    base = 0 if block.par or block.full else min(values) - 5
    scale = (floor - 1) / (max(block.par, block.full, *values) - base)
    shapes, figures = [], []
    for place, value in enumerate(values):
        x, tall = place * across, round((value - base) * scale)
        ink = _OVER_INK if value > block.par else _UNDER_INK
        shapes.append(el("path", d=f"M{x + 2} {floor}v-{tall}h{across - 4}v{tall}z", fill=ink))
        figures.append(el("text", f"{value:.0f}", x=x + across // 2, y=_CHART_HEIGHT - 1))
    if block.par:
        line = f"M0 {floor - round(block.par * scale)}h{_CHART_WIDTH}v1H0z"
        shapes.append(el("path", d=line, fill=_PAR_INK))
    lettering = el("g", *figures, font_size=14, text_anchor="middle", fill=_FIGURE_INK)
    box = f"0 0 {_CHART_WIDTH} {_CHART_HEIGHT}"
    spoken = parts.unseen(", ".join(f"{value:.0f}" for value in values))
    picture = el("svg", *shapes, lettering, viewBox=box, aria_hidden=True)
    return el("figure", picture, el("figcaption", caption_of(block), spoken))
