"""The Regatta: its races, its standings and its winners."""

from doorserver.session import Session


async def regatta(session: Session) -> None:
    pass
