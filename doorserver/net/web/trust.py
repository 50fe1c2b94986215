"""What is believed of a request's headers: who is calling, and from which page."""

from urllib.parse import urlsplit

from websockets.datastructures import Headers

from doorserver.config.hosts import is_loopback
from doorserver.config.settings import Config, WebSettings
from doorserver.errors import Refused
from doorserver.hall.players.limits import Proxied, plain_address, within

_ADDED_BY_PROXIES = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def caller_address(peer: str, headers: Headers, config: Config) -> str:
    """Each proxy appends whom it heard from, so only the end of the list can be believed.

    An exempt peer is believed like a listed one, as the list can only put limits on its calls.
    """
    believed = (*config.web.proxies, *config.limits.exempt)
    hops = [hop for value in headers.get_all("X-Forwarded-For") for hop in value.split(",")]
    address = peer
    while hops and within(address, believed):
        try:
            address = plain_address(_without_port(hops.pop().strip()))
        except ValueError:
            raise Refused("X-Forwarded-For must be a list of IP addresses.") from None
    return Proxied(address) if _is_proxied(peer, headers, config.web) else address


def may_connect(headers: Headers, settings: WebSettings) -> bool:
    """A browser always names the page that connects. Other programs could name any."""
    own = [
        f"{scheme}://{host.lower().removesuffix(port)}"
        for scheme, port in _USUAL_PORTS.items()
        for host in headers.get_all("Host")
    ]
    return all(page in (*own, *settings.origins) for page in headers.get_all("Origin"))


def _is_proxied(peer: str, headers: Headers, settings: WebSettings) -> bool:
    """Only a proxy brings to loopback a browser that has asked for another host."""
    if within(peer, settings.proxies) or any(name in headers for name in _ADDED_BY_PROXIES):
        return True
    asked_for = [*headers.get_all("Origin"), *(f"//{it}" for it in headers.get_all("Host"))]
    return is_loopback(peer) and not all(map(_is_on_this_machine, asked_for))


def _is_on_this_machine(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False


def _without_port(hop: str) -> str:
    """Some proxies write 192.0.2.7:51234, or [2001:db8::7]:51234."""
    is_bare_ipv6 = hop.count(":") > 1 and not hop.startswith("[")
    return hop if is_bare_ipv6 else urlsplit(f"//{hop}").hostname or ""
