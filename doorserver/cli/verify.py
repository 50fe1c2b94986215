"""`doorserver verify`: check exported games against their seeds, with no server."""

import argparse
import io
import json
import re
import sys
from collections.abc import Iterator
from typing import IO

from doorserver.errors import Failure, UsageError
from doorserver.files import encoding_of
from doorserver.rules.record import BadRecord, EventDice, check, check_same_dice

MAX_CHARACTERS = 1_000_000  # of one JSON value; the longest game is under 10,000
_CLOSERS = {"{": "}", "[": "]"}


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="what `export` printed (- or none: standard input)"
    )


def run(args: argparse.Namespace) -> int:
    piped = args.file in (None, "-")
    if args.file is None and sys.stdin.isatty():
        raise UsageError("name a file, or pipe games in: doorserver export | doorserver verify")
    name = "standard input" if piped else args.file
    good = bad = 0
    events: EventDice = {}
    for line, text in _values(None if piped else args.file, name):
        for passed, verdict in _verdicts(text, events):
            if passed:
                good += 1
                print(verdict)
            else:
                bad += 1
                print(f"{name}: line {line}: {verdict}", file=sys.stderr)
    if bad and good + bad > 1:
        raise Failure(f"{bad} of {good + bad} failed")
    if bad:
        return Failure.status
    if not good:
        raise Failure(f"{name}: no games to check")
    print(f"{good} verified: every seed, die and score is right.")
    return 0


def _values(path: str | None, name: str) -> Iterator[tuple[int, str]]:
    """The text of each JSON value in a file, or on standard input, with its first line's number."""
    try:
        with open(path, "rb") if path is not None else open(0, "rb", closefd=False) as raw:
            # What is checked is all ASCII, so a name in a Windows code page is harmless.
            encoding = encoding_of(raw.peek())
            yield from _split(io.TextIOWrapper(raw, encoding, errors="replace"), name)
    except OSError as error:
        raise Failure(f"cannot read {name}: {error.strerror}") from None


def _split(file: IO[str], name: str) -> Iterator[tuple[int, str]]:
    """Split a file into values. Each is one line, or many if a tool such as jq laid it out."""
    lines: list[str] = []
    first = size = 0
    for number, line in enumerate(iter(lambda: file.readline(MAX_CHARACTERS + 1), ""), 1):
        if not lines:
            first, size = number, 0
        size += len(line)
        if size > MAX_CHARACTERS:
            raise Failure(
                f"{name}: line {first}: over {MAX_CHARACTERS:,} characters, so not a game"
            )
        # Files that were joined end to end each bring their own byte-order mark.
        if line := line.lstrip("\ufeff").rstrip(" \t\n\x1a"):
            lines.append(line)
        if line and line.startswith(_CLOSERS.get(lines[0], "")):
            yield first, "\n".join(lines)
            lines = []
    if lines:
        yield first, "\n".join(lines)


def _verdicts(text: str, events: EventDice) -> Iterator[tuple[bool, str]]:
    """For each game in one JSON value: whether it passed, and what to say."""
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        yield False, f"not JSON, or cut short: {error.msg} (character {error.pos + 1})"
    except (RecursionError, ValueError):
        yield False, "a value is too long or nested too deeply"
    except BadRecord as error:
        yield False, str(error)
    else:
        for record in value if isinstance(value, list) and value else [value]:
            yield _verdict(record, events)


def _verdict(record: object, events: EventDice) -> tuple[bool, str]:
    fields = record if isinstance(record, dict) else {}
    game = f"game {_printable(fields['id'])}: " if "id" in fields else ""
    try:
        check(record)
        check_same_dice(fields, events)
    except BadRecord as error:
        return False, f"{game}{error}"
    return True, f"{game}ok, hash {fields['hash'].lower()}"


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse a repeated key. Readers differ on which counts, so a forgery could pass only here."""
    entry: dict[str, object] = {}
    for key, value in pairs:
        if key in entry:
            raise BadRecord(f'"{_printable(key)}" is given twice')
        entry[key] = value
    return entry


def _printable(value: object) -> str:
    return re.sub(r"[^ -~]", "?", str(value)[:40])
