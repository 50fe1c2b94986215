"""The boards that have been invited to this hub."""

from typing import NamedTuple

HUB_WAY = "hub"


class Member(NamedTuple):
    tag: str
    secret: str  # its hash
    certificate: str  # the fingerprint that its invitation pins
    invited: float
    last_call: float | None = None
    shut_out: bool = False
