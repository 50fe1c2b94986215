"""Pictures on the way in and on the way out."""

from doorserver.session import Session


async def farewell(session: Session) -> None:
    pass
