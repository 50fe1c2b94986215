"""Reads the config file into plain tables, however an editor saved it."""

import os
import re
import tomllib
from pathlib import Path

from doorserver.errors import UsageError
from doorserver.files import decoded

MAX_BYTES = 256 * 1024
_KEY_PARTS = 16  # of a dotted key, which costs the parser the square of its length
TomlTable = dict[str, object]

_WHERE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_BEFORE_VALUE = re.compile(r"^[\w \t\xa0=-]+", re.MULTILINE)
# A comment or a string of any of the four kinds; or else a dot, or what ends a key.
_TOKEN = re.compile(
    r"#[^\n]*"
    r'|"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?"
    r"|(?P<dot>\.)|(?P<end>[=,\n])",
    re.DOTALL,
)
_HINTED_CHARACTERS = 2000  # of a line
_HINTS = (
    (r"^\s*(```|~~~)", "delete this line, which came with the text that was pasted"),
    (r"[=\[,]\s*[“”‘’„]|[“”‘’]\s*$", 'use straight quotes (") in place of curly ones'),
    (r'=\s*".*\\', "put a value that has backslashes in single quotes, such as 'C:\\bbs'"),
    (r"(^|\s)(;|//)", "start a comment with #"),
    (r"[\xa0\u200b\ufeff]", "type this line again, as it has an invisible character"),
    (r"^\s*[\w-]+\s*(:|=\s*$)", "write key = value"),
    (r"(?i)=\s*(?!(?-i:true|false))(true|false|yes|no|on|off)\b", "write true or false"),
    (r"=\s*(?!true|false)([^\s\d\"'\[{]|\d+\.\d+\.)", 'put text in quotes, such as "this"'),
)


def fold(key: str) -> str:
    """What all spellings of a key share: `Turn-Seconds` is `turn_seconds`."""
    return re.sub(r"[\s_-]", "", key).lower()


def read(path: Path, *, required: bool) -> TomlTable:
    """The file's tables. One that is not `required` may be absent, and is then empty."""
    try:
        # A pipe would block, or be empty by the time that it is read again.
        if path.exists() and not path.is_file() and str(path) != os.devnull:
            raise UsageError(f"{path}: not a file; name the config file itself")
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        if required:
            raise missing(path) from None
        return {}
    except OSError as error:
        raise UsageError(f"{path}: cannot read the config: {error.strerror}") from None
    if len(raw) > MAX_BYTES:
        raise UsageError(f"{path}: over {MAX_BYTES // 1024} KB, so not a config file")
    return _parse(path, _decode(path, raw))


def value_in(document: TomlTable, section: str, key: str) -> object:
    """One key as it was written, or None: for a door, which cannot afford the whole config."""
    for name, table in document.items():
        if fold(name) == fold(section) and isinstance(table, dict):
            return next((table[given] for given in table if fold(given) == fold(key)), None)
    return None


def whole_number(value: object) -> int | None:
    # One zero after the point, no more: much of the world writes a thousand as "1.000".
    digits = re.fullmatch(r"\+?([0-9]{1,12})(\.0)?", str(value).strip())
    return int(digits[1]) if digits else None


def missing(path: Path) -> UsageError:
    return UsageError(f"{path}: no such config file; `doorserver config init` writes one")


def resolve(value: object, file: Path) -> Path:
    """The absolute path that a value in `file` stands for. Raises ValueError if it is none."""
    if not isinstance(value, str) or not value.strip():
        raise ValueError("expected a path in quotes")
    if re.search(r"[\x00-\x1f]", value):
        raise ValueError("put a path that has backslashes in single quotes, such as 'C:\\bbs'")
    return Path(os.path.abspath(file.parent / os.path.expanduser(value.strip())))


def _decode(path: Path, raw: bytes) -> str:
    text = decoded(raw)
    if re.search(r"[\udc80-\udcff]", text):
        raise UsageError(f"{path}: not a text file; save it as UTF-8")
    # DOS editors end a file with Ctrl-Z.
    text = re.sub(r"\r{0,2}\n|\r", "\n", text.rstrip("\x1a"))
    # Text copied from a web page is laid out with no-break spaces.
    return _BEFORE_VALUE.sub(lambda start: start[0].replace("\xa0", " "), text)


def _check_key_lengths(path: Path, text: str) -> None:
    dots = 0
    for token in _TOKEN.finditer(text):
        dots = 0 if token["end"] else dots + bool(token["dot"])
        if dots >= _KEY_PARTS:
            line = text.count("\n", 0, token.start()) + 1
            raise UsageError(f"{path}: line {line}: a key has at most {_KEY_PARTS} dotted parts")


def _parse(path: Path, text: str) -> TomlTable:
    _check_key_lengths(path, text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path}: {_explain(str(error), text)}") from None
    except (RecursionError, ValueError):
        raise UsageError(f"{path}: a value is too long or nested too deeply") from None


def _explain(complaint: str, text: str) -> str:
    """The parser's complaint with its line and a likely fix. The line may hold a secret."""
    where = _WHERE.fullmatch(complaint)
    if not where:
        return complaint
    lines = text.split("\n")
    number = int(where[2] or text.rstrip().count("\n") + 1)
    problem = where[1][:1].lower() + where[1][1:100]
    if re.search("overwrite|twice", problem):
        return f"line {number}: this key or section is given twice; keep one"
    line = lines[number - 1][:_HINTED_CHARACTERS]
    hint = next((hint for sign, hint in _HINTS if re.search(sign, line)), None)
    return f"line {number}: {problem}" + (f"; {hint}" if hint else "")
