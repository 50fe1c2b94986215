"""The numbers by which the lobby lists tables. Each is the same for every caller."""

from itertools import count

from doorserver.model.rows import OWN_NUMBERS


class TableNumbers:
    """A number stays with a waiting table, and then with its game, until the last gives it up."""

    def __init__(self) -> None:
        self._holders: dict[int, object] = {}

    def take(self, holder: object, wanted: int = 0) -> int:
        """`wanted`, which then passes from any other holder; or else the lowest that is free."""
        free = (it for it in count(1) if it not in self._holders and it not in OWN_NUMBERS)
        number = wanted or next(free)
        self._holders[number] = holder
        return number

    def give_up(self, number: int, holder: object) -> None:
        if self._holders.get(number) is holder:
            del self._holders[number]
