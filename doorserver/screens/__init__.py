"""What callers do, a coroutine for each flow, and where a flow can send them next."""

from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.tables import Chair
from doorserver.model.games import Setup

# A past game stands for its score sheet, and None for the lobby.
Destination = Chair | Offer | Gathering | Setup | None


class GoTo(Exception):
    """Leaves every open screen, for a table or the lobby."""

    def __init__(self, destination: Destination) -> None:
        self.destination = destination
