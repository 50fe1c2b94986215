"""Drills: one choice at a time, and what the best answers are worth."""

from doorserver.session import Session


async def drill(session: Session) -> None:
    pass
