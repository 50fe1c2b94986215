"""`doorserver config`: write the sample, check a config, or show the settings in force."""

import argparse
import json
import os
import textwrap
from collections.abc import Iterator
from pathlib import Path

from attrs import Attribute, asdict

from doorserver.announce.sending import examine
from doorserver.cli import add_places
from doorserver.config.loading import listeners, load, tags_of
from doorserver.config.places import config_file, locate
from doorserver.config.settings import Config, ConfigKey, TrustedBoard, keys_of
from doorserver.errors import Failure, UsageError
from doorserver.files import private
from doorserver.link.client import has_joined
from doorserver.net.listeners import module_of
from doorserver.render.art import welcome
from doorserver.store import access, roster
from doorserver.store.offline import reading
from doorserver.sysop.members import tag_warnings

_MASK = "********"
_OPENING = """\
# Yacht-Zee! config. Every key is optional, and the values here are the defaults.
# A commented key is an example. Relative paths start at this file.
# Test your changes with `doorserver config check`.
"""


def arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    for name, action, summary in (
        ("init", _init, "write the commented sample; never replaces a file"),
        ("check", _check, "say whether the config is valid"),
        ("show", _show, "print the settings in force as JSON, secrets masked"),
    ):
        command = actions.add_parser(name, help=summary, description=summary)
        add_places(command)
        command.set_defaults(action=action)


def run(args: argparse.Namespace) -> None:
    args.action(args)


def _init(args: argparse.Namespace) -> None:
    path = config_file(args.config, args.data)
    if os.path.lexists(path):
        raise Failure(f"{path} already exists; edit it, or name a new file with --config")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # For its owner alone, as boards' secrets may go in it.
        with open(path, "x", encoding="utf-8", opener=private) as file:
            file.write(sample())
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from None
    print(f"Wrote {path}")


def sample() -> str:
    """The text of a config file that has every key, with its default and its comment."""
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


def _check(args: argparse.Namespace) -> None:
    places = locate(args.config, args.data)
    config = load(places)
    found = os.path.exists(places.config)
    print(f"{places.config}: {'ok' if found else 'no such file, so the defaults apply'}")
    for doubt in (*_doubts(config), *_doubts_in_data(config, places.data)):
        print(f"warning: {doubt}")


def _doubts(config: Config) -> Iterator[str]:
    """Warnings about settings that are valid, but unlikely to be meant."""
    if config.board.welcome and not os.path.isfile(config.board.welcome):
        yield f"[board] welcome: there is no file {config.board.welcome}"
    elif config.board.welcome:
        yield from (f"[board] welcome: {doubt}" for doubt in welcome.doubts(config.board.welcome))
    if config.bulletins.directory:
        yield from _doubts_of_bulletins(config.bulletins.directory)
    for way in listeners(config):
        try:
            module_of(way)
        except UsageError as missing:
            yield str(missing)
    if config.rlogin.enabled and not config.rlogin.boards:
        yield "[rlogin] is enabled with no [[rlogin.boards]], so it admits nobody"
    if config.rlogin.boards and not config.rlogin.enabled:
        yield "[[rlogin.boards]] cannot call until [rlogin] has enabled = true"
    if not listeners(config):
        yield "no listener is enabled, so callers can come only through `door` and `play`"
    yield from examine(config.announce.urls).complaints
    if config.announce.urls and not config.announce.events:
        yield "[announce] events is empty, so nothing is announced; leave it out to have all"


def _doubts_of_bulletins(directory: Path) -> Iterator[str]:
    """The directory is made if it is missing, so what counts is the nearest part that exists."""
    nearest = next(path for path in (directory, *directory.parents) if os.path.exists(path))
    if not nearest.is_dir():
        yield f"[bulletins] directory: {nearest} is a file"
    elif not os.access(nearest, os.W_OK | os.X_OK):
        yield f"[bulletins] directory: this user may not write in {nearest}"


def _doubts_in_data(config: Config, data: Path) -> Iterator[str]:
    if config.announce.urls and has_joined(data):
        yield "[announce] tells nothing of games on the hub that was joined; its sysop sets that"
    try:
        with reading(data) as db:
            stranded = roster.stranded(db, tags_of(config))
            yield from tag_warnings(config, stranded, access.members(db))
    except Failure as failure:
        yield f"the tags were not compared with the players': {failure}"


def _show(args: argparse.Namespace) -> None:
    settings = asdict(load(locate(args.config, args.data)), value_serializer=_masked)
    print(json.dumps(settings, indent=2, default=str))


def _masked(section: object, key: "Attribute[object] | None", value: object) -> object:
    """Hide a value if its key is secret. An item of a list comes with no key."""
    return _MASK if value and key and key.metadata["key"].kind.secret else value
