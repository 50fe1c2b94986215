"""Where a caller goes next."""

from doorserver.hall.offers import Offer
from doorserver.hall.table import Table

Destination = Table | Offer | None  # None is the lobby


class GoTo(Exception):
    """Leaves every open screen for a table."""

    def __init__(self, destination: Destination) -> None:
        self.destination = destination
