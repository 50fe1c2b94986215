"""The hash that seals a game's dice, in full."""

from doorserver.model.games import Setup
from doorserver.session import Session


async def show_seal(session: Session, setup: Setup) -> None:
    pass
