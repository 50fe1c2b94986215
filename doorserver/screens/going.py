"""Where a caller goes next."""

from doorserver.hall.offers import Offer
from doorserver.hall.room import Room

Destination = Room | Offer | None  # None is the lobby


class Summons(Exception):
    """Leaves every open screen for a table."""

    def __init__(self, destination: Destination) -> None:
        self.destination = destination
