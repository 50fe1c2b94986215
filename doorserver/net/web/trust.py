"""What is believed of a request's headers: who is calling, and from which page."""

from websockets.datastructures import Headers

from doorserver.config.settings import WebSettings
from doorserver.errors import Refused
from doorserver.hall.limits import plain_address, within


def caller_address(peer: str, headers: Headers, settings: WebSettings) -> str:
    """Each proxy appends whom it heard from, so only the end of the list can be believed."""
    hops = [hop for value in headers.get_all("X-Forwarded-For") for hop in value.split(",")]
    address = peer
    while hops and within(address, settings.proxies):
        try:
            address = plain_address(hops.pop().strip())
        except ValueError:
            raise Refused("X-Forwarded-For must be a list of IP addresses.") from None
    return address


def may_connect(headers: Headers, settings: WebSettings) -> bool:
    """A browser always names the page that connects. Other programs could name any."""
    hosts = [host.lower() for host in headers.get_all("Host")]
    own = [f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
    return all(page in (*own, *settings.origins) for page in headers.get_all("Origin"))
