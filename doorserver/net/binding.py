"""Turns a listener's hosts and port into listening sockets: all of them, or none."""

import errno
import logging
import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

from doorserver.config.hosts import ALL_IPV4, ALL_IPV6, covers, endpoint, takes_both_families

BACKLOG = 4096
_PORTS_TRIED = 10  # for port 0, as one that is free on the first address may be taken on the next
log = logging.getLogger(__name__)


class CannotBind(Exception):
    """Its message gives the address, then the cause and the fix."""

    def __init__(self, host: str, port: int, error: OSError) -> None:
        self.in_use = error.errno == errno.EADDRINUSE
        super().__init__(f"{endpoint(host, port)}: {_reason(host, error)}")


class _Address(NamedTuple):
    host: str  # in figures
    family: socket.AddressFamily
    extra: tuple[Any, ...]  # IPv6's flow and scope


def bind(hosts: Sequence[str], port: int) -> list[socket.socket]:
    """Listen at every host, on one port. Raises CannotBind. Looking a name up may block."""
    addresses = _addresses(hosts, port)
    if port == 0:
        for _ in range(_PORTS_TRIED - 1):
            try:
                return _bind_all(addresses, port)
            except CannotBind as failure:
                if not failure.in_use:
                    raise
    return _bind_all(addresses, port)


def has_ipv6(host: str = ALL_IPV6) -> bool:
    with suppress(OSError), socket.socket(socket.AF_INET6) as trial:
        trial.bind((host, 0))
        return True
    return False


def _addresses(hosts: Sequence[str], port: int) -> list[_Address]:
    """The hosts' addresses, each once, less those that a wildcard among them covers."""
    if takes_both_families(hosts) and not socket.has_dualstack_ipv6():
        hosts = [ALL_IPV4, *hosts]
    if ALL_IPV6 in hosts and len(hosts) > 1 and not has_ipv6():
        log.warning("this machine has no IPv6, so only IPv4 callers can reach port %d", port)
        hosts = [host for host in hosts if host != ALL_IPV6]
    found = dict.fromkeys(address for host in hosts for address in _look_up(host, port))
    figures = {address.host for address in found}
    return [
        address
        for address in found
        if not any(covers(other, address.host) for other in figures - {address.host})
    ]


def _look_up(host: str, port: int) -> list[_Address]:
    with _naming(host, port):
        answers = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    found = [_Address(str(where[0]), family, where[2:]) for family, *_, where in answers]
    # `localhost` is often listed as ::1 too on a machine that has IPv6 turned off.
    usable = [one for one in found if one.family == socket.AF_INET or has_ipv6(one.host)]
    return usable or found


def _bind_all(addresses: Sequence[_Address], port: int) -> list[socket.socket]:
    hosts = [address.host for address in addresses]
    both = takes_both_families(hosts) and socket.has_dualstack_ipv6()
    sockets = []
    with ExitStack() as undo:
        for host, family, extra in addresses:
            with _naming(host, port):
                listener = socket.create_server(
                    (host, port, *extra), family=family, backlog=BACKLOG, dualstack_ipv6=both
                )
            sockets.append(undo.enter_context(listener))
            port = listener.getsockname()[1]
        undo.pop_all()
    return sockets


@contextmanager
def _naming(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotBind(host, port, error) from None
    except UnicodeError:
        raise CannotBind(host, port, OSError("that is not an address or a name")) from None


def _reason(host: str, error: OSError) -> str:
    if isinstance(error, socket.gaierror) or not error.errno:
        return error.strerror or str(error)
    if error.errno == errno.EADDRINUSE:
        return "the port is in use; choose another"
    if ":" in host and not has_ipv6():
        return 'this machine has no IPv6; give an IPv4 host, such as "127.0.0.1" or "0.0.0.0"'
    if error.errno == errno.EADDRNOTAVAIL:
        return 'this machine does not have that address; give one that it has, or "0.0.0.0"'
    if error.errno == errno.EACCES:
        return "permission denied; choose a port above 1023, or grant CAP_NET_BIND_SERVICE"
    return os.strerror(error.errno)
