"""Reads the PROXY header, version 1 or 2, in which a proxy names the caller whom it brings."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

from doorserver.hall.players.limits import plain_address

V1, V2 = b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n"
V1_BYTES = 107  # the most that the protocol allows
V2_BYTES = 4096  # leaves room for the extensions, which are skipped
_V1_LINE = re.compile(rb"PROXY TCP([46]) ([\da-fA-F.:]+) ([\da-fA-F.:]+) (\d{1,5}) (\d{1,5})")
_V2_FIXED = 16  # the signature, the command, the family and the length
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_TCP4, _V2_TCP6 = 0x11, 0x21
_V2_NO_TCP = (0x00, 0x12, 0x22, 0x31, 0x32)  # unspecified, UDP and Unix sockets


class BadHeader(Exception):
    """Says what is wrong, and quotes none of it."""


class Header(NamedTuple):
    source: str | None  # None when it names nobody, as in a health check
    rest: bytes  # what the caller sent in the same packet


def begins(data: bytes) -> bool:
    return data.startswith((V1, V2))


def may_begin(data: bytes) -> bool:
    """Whether `data` is too short to rule a header out."""
    return V1.startswith(data) or V2.startswith(data)


def read(data: bytes) -> Header | None:
    """For data that `begins` with a header. None while there is more to come."""
    return _version_1(data) if data.startswith(V1) else _version_2(data)


def _version_1(data: bytes) -> Header | None:
    end = data.find(b"\r\n", 0, V1_BYTES)
    if end < 0:
        if len(data) >= V1_BYTES:
            raise BadHeader(f"it is longer than {V1_BYTES} bytes")
        return None
    line, rest = data[:end], data[end + 2 :]
    if line.split(b" ")[1] == b"UNKNOWN":
        return Header(None, rest)
    fields = _V1_LINE.fullmatch(line)
    if not fields or max(int(fields[4]), int(fields[5])) > 65535:
        raise BadHeader("it is not a family, two addresses and two ports")
    family = IPv4Address if fields[1] == b"4" else IPv6Address
    try:
        source, _ = family(fields[2].decode()), family(fields[3].decode())
    except ValueError:
        raise BadHeader("an address is not of its family") from None
    return Header(plain_address(str(source)), rest)


def _version_2(data: bytes) -> Header | None:
    if len(data) < _V2_FIXED:
        return None
    command, family, end = data[12], data[13], _V2_FIXED + int.from_bytes(data[14:16])
    if command not in (_V2_LOCAL, _V2_PROXY):
        raise BadHeader("its version or command is unknown")
    if end > V2_BYTES:
        raise BadHeader(f"it is longer than {V2_BYTES} bytes")
    if len(data) < end:
        return None
    body, rest = data[_V2_FIXED:end], data[end:]
    if command == _V2_LOCAL or family in _V2_NO_TCP:
        return Header(None, rest)
    if family not in (_V2_TCP4, _V2_TCP6):
        raise BadHeader("its address family is unknown")
    size = 4 if family == _V2_TCP4 else 16
    if len(body) < 2 * size + 4:
        raise BadHeader("it is too short for two addresses and two ports")
    return Header(plain_address(str(ip_address(body[:size]))), rest)
