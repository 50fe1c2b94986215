"""A guest takes a handle, and keeps this call's games."""

from doorserver.session import Session
from doorserver.showing import View


async def take_handle(session: Session, backdrop: View) -> None:
    pass
