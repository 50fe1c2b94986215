"""Random boxes, for the tests of painting."""

from hypothesis import strategies as st

from doorserver.render.cells.boxes import (
    beside,
    stack,
    text,
)
from doorserver.term.frame import Frame


@st.composite
def films(draw, letters, width, height):
    """Frames that follow one another, made of a few boxes that change, move and overlap."""
    some_text = st.tuples(st.integers(0, 127), st.text(letters, max_size=16))
    rows = st.lists(some_text, max_size=3).map(lambda runs: [it for run in runs for it in run])

    def leaf():
        return stack(*(text(*draw(rows), width=draw(st.sampled_from([9, 9, 12]))) for _ in "ab"))

    leaves, film = [leaf() for _ in range(4)], []
    place = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    for _ in range(draw(st.integers(2, 6))):
        leaves[draw(st.integers(0, 3))] = leaf()
        corner = leaves[3].sized(width, height - 4, width - leaves[3].width, height - 6)
        box = stack(beside(*leaves[:2]), leaves[2], corner)
        if draw(st.integers(0, 3)) == 0:
            box = box.under(leaf(), draw(st.integers(0, 12)), draw(st.integers(0, 3)))
        film.append(Frame(draw(st.sampled_from("aaaab")), box, cursor=draw(st.none() | place)))
    return film


def saying(*parts, y=0, **frame):
    return Frame("", text(*parts).sized(39, 24, y=y))._replace(**frame)
