"""What the sysop types: an action's words, and the yes that it may need."""

import argparse
import sys
from collections.abc import Sequence

from doorserver.errors import Failure, UsageError


def words_of(args: argparse.Namespace) -> list[str]:
    return [readable(getattr(args, word.strip("[]").lower()) or "") for word in args.words]


def readable(word: str) -> str:
    # Bytes that the locale cannot read reach Python as halves of characters, which SQLite refuses.
    return word.encode(errors="surrogateescape").decode(errors="replace")


def confirm(args: argparse.Namespace, deed: str, terms: Sequence[str] = ()) -> None:
    if args.yes:
        return
    for term in terms:
        print(term, file=sys.stderr)
    if not sys.stdin.isatty():
        raise UsageError(f"this would {deed}; with no terminal to ask at, it needs --yes")
    print(f"Really {deed}? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline(80).strip().lower() not in (b"y", b"yes"):
        raise Failure("nothing was changed")
