"""Turns the config file into settings, or into one line that names the key and the fix."""

import json
from itertools import combinations
from pathlib import Path
from typing import Any

from attrs import NOTHING, evolve, fields

from doorserver.config import kinds
from doorserver.config.document import fold, read, resolve
from doorserver.config.hosts import overlap
from doorserver.config.kinds import BadValue, ValueKind, suggestion
from doorserver.config.places import Places
from doorserver.config.settings import Config, ListenerSettings, TrustedBoard, keys_of
from doorserver.errors import UsageError
from doorserver.text import quoted

_BOARDS = "[[rlogin.boards]]"


class _Mistake(Exception):
    """Something in the file is wrong: where, then what and the fix."""


def load(places: Places, *, for_doors: bool = False) -> Config:
    """The settings in force. Paths are absolute, and `board.data` is `places.data`.

    A server `for_doors` opens no port unasked, and does without one that it cannot have.
    """
    defaults = Config()
    defaults = evolve(defaults, telnet=evolve(defaults.telnet, enabled=not for_doors))
    document = read(places.config, required=places.named)
    try:
        sections = {}
        for name, table in _entries(Config, document, "").items():
            default = getattr(defaults, name)
            values = _values(type(default), table, f"[{name}]", places.config)
            sections[name] = evolve(default, **values)
        config = evolve(defaults, **sections)
        _check_tags(config)
        if not for_doors:
            _check_ports(config)
    except _Mistake as mistake:
        raise UsageError(f"{places.config}: {mistake}") from None
    return evolve(config, board=evolve(config.board, data=places.data))


def listeners(config: Config, *, enabled_only: bool = True) -> dict[str, ListenerSettings]:
    """The ways in, by their section's name."""
    sections = {name: getattr(config, name) for name in keys_of(Config)}
    ways = {name: way for name, way in sections.items() if isinstance(way, ListenerSettings)}
    return {name: way for name, way in ways.items() if way.enabled or not enabled_only}


def tags_of(config: Config) -> list[str]:
    return [config.board.tag, *(board.tag for board in config.rlogin.boards)]


def tag_in(text: str) -> str:
    """Read a board's tag as a sysop types it. Raises UsageError."""
    try:
        return str(kinds.TAG.parse(text.strip().removeprefix("[").removesuffix("]")))
    except BadValue as bad:
        fix = bad.fix or f"a tag is {kinds.TAG.takes}"
        raise UsageError(f"{quoted(text)} cannot be a tag; {fix}") from None


def _entries(section: type, table: object, where: str) -> dict[str, object]:
    """The table, with each key under its proper name."""
    if not isinstance(table, dict):
        raise _Mistake(f"{where}: expected a section, with the line {where} above its keys")
    known = {fold(name): name for name in keys_of(section)}
    entries = {}
    for key, value in table.items():
        name = known.get(fold(key))
        if name is None:
            raise _Mistake(_unknown(key, value, section, where))
        if name in entries:
            place = f"{where} {name}" if where else f"[{name}]"
            raise _Mistake(f"{place}: given twice, in two spellings; keep one")
        entries[name] = value
    return entries


def _unknown(key: str, value: object, section: type, where: str) -> str:
    known = keys_of(section)
    shown = _shown(key)[1:-1]
    if section is Config and isinstance(value, dict):
        fix = suggestion(key, known) or f"the sections are {', '.join(known)}"
        return f"[{shown}]: unknown section; {fix}"
    sections = {f"[{field.name}]": type(field.default) for field in fields(Config)}
    sections[_BOARDS] = TrustedBoard
    homes = [name for name, home in sections.items() if fold(key) in map(fold, keys_of(home))]
    if homes:
        fix = f"it belongs under {' or '.join(homes)}"
        if f"{key}s" in known:
            fix = f"{suggestion(key, known)} Otherwise {fix}"
    elif section is Config:
        fix = "every key goes under a section, such as [board]"
    else:
        fix = suggestion(key, known) or f"the keys here are {', '.join(known)}"
    return f"{where} {shown}: unknown key; {fix}".lstrip()


def _values(section: type, table: object, where: str, file: Path) -> dict[str, Any]:
    keys = keys_of(section)
    return {
        name: _value(keys[name].kind, value, f"{where} {name}", file)
        for name, value in _entries(section, table, where).items()
    }


def _value(kind: ValueKind, value: object, where: str, file: Path) -> object:
    if kind is kinds.TABLES:
        return _boards(value, file)
    try:
        if kind is kinds.PATH:
            return None if value == "" else resolve(value, file)
        return kind.parse(value)
    except ValueError as error:
        raise _Mistake(f"{where}: {error}") from None
    except BadValue as bad:
        shown = "this value" if kind.secret else _shown(bad.value)
        fix = bad.fix or f"expected {kind.takes}"
        raise _Mistake(f"{where}: cannot be {shown}; {fix}") from None


def _boards(value: object, file: Path) -> tuple[TrustedBoard, ...]:
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(table, dict) for table in tables):
        raise _Mistake(f"[rlogin] boards: give each board its own {_BOARDS} section")
    boards = []
    for number, table in enumerate(tables, 1):
        where = f"{_BOARDS} #{number}"
        values = _values(TrustedBoard, table, where, file)
        for key in fields(TrustedBoard):
            if key.default is NOTHING and key.name not in values:
                takes = keys_of(TrustedBoard)[key.name].kind.takes
                raise _Mistake(f"{where} {key.name}: missing; expected {takes}")
        if values.get("alias_first") and values.get("secret"):
            raise _Mistake(f"{where} alias_first: the secret comes first; give only one of the two")
        boards.append(TrustedBoard(**values))
    return tuple(boards)


def _shown(value: object) -> str:
    """A value fit for one line. What a list or table holds is left out, as it may be a secret."""
    if isinstance(value, list | dict):
        return "a table" if isinstance(value, dict) else "this list"
    if isinstance(value, str):
        cut = value if len(value) <= 40 else f"{value[:37]}..."
        return json.dumps(cut, ensure_ascii=not cut.isprintable())
    return str(value).lower()[:40]


def _check_tags(config: Config) -> None:
    owners = {config.board.tag: "[board]"}
    for number, board in enumerate(config.rlogin.boards, 1):
        where = f"{_BOARDS} #{number}"
        if (owner := owners.setdefault(board.tag, where)) != where:
            raise _Mistake(f'{where} tag: "{board.tag}" is the tag of {owner}; choose another')


def _check_ports(config: Config) -> None:
    for (first, one), (second, other) in combinations(listeners(config).items(), 2):
        if one.port and one.port == other.port and overlap(one.hosts, other.hosts):
            raise _Mistake(f"[{second}] port: {one.port} is the port of [{first}]; choose another")
