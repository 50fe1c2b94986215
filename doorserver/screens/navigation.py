"""Where a caller goes next."""

from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.tables import Chair
from doorserver.model.games import Setup

Destination = Chair | Offer | Setup | None  # a past game stands for its sheet; None is the lobby


class GoTo(Exception):
    """Leaves every open screen, for a table or the lobby."""

    def __init__(self, destination: Destination) -> None:
        self.destination = destination
