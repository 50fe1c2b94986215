"""Writes the settings out as the commented sample file."""

import json
import textwrap
from collections.abc import Iterator

from doorserver.config.keys import ConfigKey, keys_of
from doorserver.config.settings import Config, TrustedBoard

_OPENING = """\
# Yacht-Zee! config. Every key is optional, and the values here are the defaults.
# A commented key is an example. Relative paths start at this file.
# Test your changes with `doorserver config check`.
"""


def sample() -> str:
    lines = [_OPENING]
    for header, doc, keys, defaults in _sections():
        lines += [*_comment(doc), header if defaults else f"# {header}"]
        for name, key in keys.items():
            lines += _comment(f"{key.doc} One of {key.kind.takes}." if key.kind.choice else key.doc)
            if key.example is None:
                lines.append(f"{name} = {json.dumps(getattr(defaults, name))}")
            else:
                lines.append(f"# {name} = {json.dumps(key.example)}")
        lines.append("")
    return "\n".join(lines)


def _sections() -> Iterator[tuple[str, str, dict[str, ConfigKey], object]]:
    """Each section's header, description, keys and defaults (None for one that repeats)."""
    for name, section in keys_of(Config).items():
        defaults = getattr(Config(), name)
        keys = keys_of(type(defaults))
        boards = keys.pop("boards", None)
        yield f"[{name}]", section.doc, keys, defaults
        if boards:
            yield f"[[{name}.boards]]", boards.doc, keys_of(TrustedBoard), None


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 79, initial_indent="## ", subsequent_indent="## ")
