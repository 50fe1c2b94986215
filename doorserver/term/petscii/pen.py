"""Writes cells anywhere on a Commodore's screen, which has no code for going to a place."""

from doorserver.term.petscii import codes
from doorserver.term.petscii.cells import EMPTY, InkedCell

Place = tuple[int, int]  # x and y
TOP_LEFT = (0, 0)


class PetsciiPen:
    """No move goes past its goal or round an edge, so none can scroll the screen."""

    def __init__(self, place: Place) -> None:
        self.written = bytearray()
        self.place = place
        self._ink = b""
        self._reverse: bool | None = None  # not known until it has been set

    def clear(self) -> None:
        self.written += codes.MIXED_CASE + codes.REVERSE_OFF + codes.CLEAR
        self.place, self._reverse = TOP_LEFT, False

    def write(self, cell: InkedCell) -> None:
        if cell != EMPTY and cell.ink != self._ink:
            self.written += cell.ink
            self._ink = cell.ink
        if cell.reverse != self._reverse:
            self.written += codes.REVERSE_ON if cell.reverse else codes.REVERSE_OFF
            self._reverse = cell.reverse
        self.written.append(cell.code)
        self.place = (self.place[0] + 1, self.place[1])

    def move(self, goal: Place) -> None:
        x, y = goal
        routes = [_steps(self.place, goal), codes.HOME + _steps(TOP_LEFT, goal)]
        if y > self.place[1]:
            routes.insert(0, codes.RETURN + _steps((0, self.place[1] + 1), goal))
        elif y > 0:
            above = (self.place[0], y - 1)
            routes.append(_steps(self.place, above) + codes.RETURN + codes.RIGHT * x)
        route = min(routes, key=len)
        if codes.RETURN in route:
            self._reverse = False
        self.written += route
        self.place = goal


def _steps(start: Place, goal: Place) -> bytes:
    across, down = goal[0] - start[0], goal[1] - start[1]
    vertical = codes.DOWN * down if down > 0 else codes.UP * -down
    return vertical + (codes.RIGHT * across if across > 0 else codes.LEFT * -across)
