"""Checks of the parsers that need nothing but their bytes."""

import re
import tempfile
from contextlib import suppress
from io import BytesIO
from ipaddress import ip_address
from pathlib import Path

from doorserver.config.loading import load
from doorserver.config.places import locate
from doorserver.config.settings import TrustedBoard
from doorserver.door import dropfile
from doorserver.errors import Failure
from doorserver.link import iac, invitation, wire
from doorserver.model.players import ASCII, CP437, UTF8
from doorserver.net import proxy, rlogin
from doorserver.net.meter import Flood
from doorserver.net.relayed import CallFrame
from doorserver.net.web import messages
from doorserver.pages.presses import Pasted
from doorserver.term.art import load_art
from doorserver.term.caps import TerminalCaps
from doorserver.term.charset import characters, encode
from doorserver.term.frame import COLUMNS, TAIL, Line
from doorserver.term.keys import Click, Decoder
from doorserver.term.painter import as_ansi
from doorserver.term.petscii.terminal import PetsciiDecoder
from doorserver.term.pipe_codes import coloured
from doorserver.text import width

_scratch = tempfile.TemporaryDirectory(prefix="doorserver-fuzz-")
_DROP_FILES = ("DOOR32.SYS", "DOOR.SYS", "DORINFO1.DEF", "CHAIN.TXT", "BBSDEV.DRP")
_ACTED_ON = bytes([0, 1, 3, 5, *range(7, 16), 17, 19, 22, *range(24, 28), 127, 255])
_BOARDS = (TrustedBoard("HBR", ("127.0.0.1",), "tide"), TrustedBoard("COVE", ("127.0.0.1",)))


def _singly(data):
    return [data[at : at + 1] for at in range(len(data))]


def _saved(name, data):
    path = Path(_scratch.name) / name
    path.write_bytes(data)
    return path


def keys(data):
    for cp437 in (False, True):
        whole, split = Decoder(), Decoder()
        whole.cp437 = split.cp437 = cp437
        # Escape and a key in one packet are Alt and that key, so no packet here goes beyond one.
        packets = re.split(rb"(?<=\x1b)", data)
        keys = [key for it in packets for key in whole.feed(it)]
        assert keys == [key for it in _singly(data) for key in split.feed(it)]
        assert len(list(Decoder().feed(data))) <= len(data)


def petscii_keys(data):
    keys, split = PetsciiDecoder().feed(data), PetsciiDecoder()
    assert keys == [key for it in _singly(data) for key in split.feed(it)]
    assert len(keys) <= len(data) and all(key.isprintable() for key in keys)


def telnet_commands(data):
    assert iac.Filter().feed(data) == b"".join(map(iac.Filter().feed, _singly(data)))


def rlogin_handshake(data):
    with suppress(Flood, Failure):
        if said := rlogin.read_handshake(data):
            assert rlogin.vouched(_BOARDS, "127.0.0.1", said)[0] == "COVE" or said.first == b"tide"
    split = map(rlogin.WindowFilter().feed, _singly(data))
    assert rlogin.WindowFilter().feed(data)[0] == b"".join(typed for typed, _ in split)


def _proxy_outcome(data):
    try:
        return proxy.read_header(data)
    except proxy.BadHeader as error:
        return str(error)


def proxy_headers(data):
    for start in (proxy.V1, b"PROXY TCP6 ", proxy.V2, proxy.V2 + b"\x21"):
        sent = start + data
        outcome = _proxy_outcome(sent)
        if outcome is None:
            assert len(sent) < proxy.V2_BYTES
        elif isinstance(outcome, proxy.Header):
            header = sent.removesuffix(outcome.rest)
            assert _proxy_outcome(header) == (outcome.source, b"")
            assert _proxy_outcome(header[:-1]) is None
            assert outcome.source is None or str(ip_address(outcome.source)) == outcome.source


def link(data):
    frames, split = wire.Frames().feed(data), wire.Frames()
    assert frames == [frame for it in _singly(data) for frame in split.feed(it)]
    for body in (data, *(body for _, body in frames)):
        with suppress(ValueError):
            assert isinstance(wire.unpacked(body), dict)
            said = CallFrame.read(wire.unpacked(body))
            assert (said.seconds_left or 0) >= 0 and f"{said.alias}{said.user}".encode()
    with suppress(ValueError):
        rest = (hello := wire.HelloLine()).feed(data)
        assert len(data) - len(rest) <= wire.HELLO_BYTES + 1
        assert (hello.fields is None) == (b"\n" not in data)


def invitations(data):
    text = data.decode(errors="replace")
    for sent in (text, f"{invitation.SCHEME}HBR:{'5e' * 16}@{text}:5523/{'c0' * 32}"):
        try:
            read = invitation.parse(sent)
        except Failure as failure:
            assert str(failure).isprintable() and "5e5e" not in str(failure)
        else:
            assert invitation.parse(read.line) == read and read.line.isascii()


def page_messages(data):
    with suppress(ValueError):
        read = messages.read(data)
        if isinstance(read, messages.Sent):
            for press in read.presses:
                text = press.text.replace("\n", "") if isinstance(press, Pasted) else press
                assert isinstance(press, Click) or text.isprintable()


def drop_files(data):
    for name in _DROP_FILES:
        try:
            drop = dropfile.read(_saved(name, data), {}, 0)
        except Failure as failure:
            assert str(failure).isprintable()
        else:
            assert drop.handle and drop.handle.isprintable() and (drop.seconds_left or 0) >= 0


def art_lines(data):
    """What a caller with UTF-8 and colour sees of the art."""
    lines = load_art(BytesIO(data), len(data)).lines
    return [Line(characters(cells), styles) for cells, styles in lines]


def art(data):
    pictures, motd = art_lines(data), coloured(data.decode(errors="replace"), COLUMNS)
    assert all(len(line.cells) == COLUMNS for line in pictures)
    for line in (*pictures, *motd):
        assert width(line.text) == len(line.cells) == len(line.styles) <= COLUMNS
        assert all(cell == TAIL or cell.isprintable() for cell in line.cells)
    for charset in (UTF8, CP437):
        assert b"\xff" not in as_ansi([*pictures, *motd], TerminalCaps.of(charset))
    for line in load_art(BytesIO(data), limit=len(data) * 3 // 4).lines:
        sent = encode(line.cells, CP437)
        assert len(sent) == COLUMNS and not set(sent) & set(_ACTED_ON)
        assert encode(line.cells, UTF8).decode().isprintable() and max(line.styles) < 128
        assert encode(line.cells, ASCII).decode().isprintable()


def config(data):
    try:
        load(locate(str(_saved("doorserver.toml", data)), None))
    except Failure as failure:
        assert str(failure).isprintable()
