"""How a setting is declared, and how the loader and the sample read that."""

from typing import Any

from attrs import field, fields, frozen

from doorserver.config import kinds
from doorserver.config.kinds import ValueKind


@frozen
class ConfigKey:
    kind: ValueKind
    doc: str
    example: object = None  # what the sample shows, commented out, for a key that is unset


def keys_of(settings: type) -> dict[str, ConfigKey]:
    return {attribute.name: attribute.metadata["key"] for attribute in fields(settings)}


def key(default: object, kind: ValueKind, doc: str, example: object = None) -> Any:
    shown = not kind.secret
    return field(default=default, repr=shown, metadata={"key": ConfigKey(kind, doc, example)})


def section(default: object, doc: str) -> Any:
    return key(default, kinds.TABLES, doc)
