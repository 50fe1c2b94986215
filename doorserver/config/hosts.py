"""Which of the machine's addresses a listener's hosts stand for."""

from collections.abc import Collection
from ipaddress import ip_address
from itertools import product

ALL_IPV4, ALL_IPV6 = "0.0.0.0", "::"


def endpoint(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def takes_both_families(hosts: Collection[str]) -> bool:
    """`::` takes IPv4 callers too, unless another host says where those are to call."""
    return ALL_IPV6 in hosts and all(":" in host for host in hosts)


def covers(wide: str, host: str) -> bool:
    """Whether a socket on `wide` takes the calls to `host`. A name is taken to be IPv4."""
    return wide in (host, ALL_IPV6 if ":" in host else ALL_IPV4)


def overlap(some: Collection[str], others: Collection[str]) -> bool:
    """Whether two listeners with these hosts cannot share a port."""
    if takes_both_families(some) or takes_both_families(others):
        return True
    return any(covers(one, other) or covers(other, one) for one, other in product(some, others))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
