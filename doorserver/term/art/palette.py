"""How the PC's sixteen colours look, and the nearest of them to any other colour."""

from collections.abc import Sequence

from doorserver.term.style import ANSI_ORDER, BROWN


def rgb(colour: int) -> tuple[int, ...]:
    if colour == BROWN:  # a PC's monitor halves the green of dark yellow
        return 170, 85, 0
    return tuple(170 * (colour >> bit & 1) + 85 * (colour >> 3) for bit in (2, 1, 0))


def distance(one: Sequence[int], other: Sequence[int]) -> int:
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))


def nearest(levels: Sequence[int]) -> int:
    """To these levels of red, green and blue."""
    return min(range(16), key=lambda colour: distance(rgb(colour), levels))


def nearest_to_xterm(index: int) -> int:
    """xterm's 256 colours are the sixteen, a cube of six levels a side, and then 24 greys."""
    if index < 16:
        return ANSI_ORDER[index % 8] + index // 8 * 8
    if index >= 232:
        return nearest([8 + 10 * (min(index, 255) - 232)] * 3)
    steps = ((index - 16) // size % 6 for size in (36, 6, 1))
    return nearest([55 + 40 * step if step else 0 for step in steps])
