"""A call, as its way in describes it."""

from typing import Protocol

from attrs import frozen

from doorserver.model.players import BoardIdentity


class LoginKeeper(Protocol):
    """A client that holds the secret of a login from one call to the next."""

    @property
    def secret(self) -> str: ...
    @property
    def guest_secret(self) -> str:
        """That of the last guest in any of the same browser's tabs."""

    def keep(self, secret: str) -> None: ...
    def forget_guest(self) -> None: ...


@frozen
class Call:
    """What a way in knows about its caller."""

    way: str
    address: str  # empty when a board brings the caller
    voucher: BoardIdentity | None = None  # who their board says that they are
    seconds_left: float | None = None
    ssh_key: str = ""  # the fingerprint of a key that the caller has proved
    keeper: LoginKeeper | None = None
    is_sysop: bool = False  # of the board that brings them: by local mode, or by their level
    code: str = ""  # of the private table or event to which a link has invited them
    page: str = ""  # the address of a browser's page, which is shown to nobody else


def way_and_address(way: str, address: str) -> str:
    """Where a call comes from, for the sysop. One that a board brings has no address."""
    return f"{way} {address}" if address else way
