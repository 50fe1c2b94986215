"""The kinds of value that a config key takes, and the spellings accepted for each."""

import ipaddress
import re
import unicodedata
import zoneinfo
from collections.abc import Callable, Collection
from difflib import get_close_matches
from urllib.parse import urlsplit

from attrs import frozen

from doorserver.config.document import whole_number

_MAX_ITEMS = 1000
MAX_URLS, MAX_URL_LENGTH = 16, 2000
_RESERVED_TAGS = ("BOT", "GHOST", "NET")
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}


class BadValue(Exception):
    """A value is not of its kind. `fix` is better advice than the kind's description, if any."""

    def __init__(self, value: object, fix: str = "") -> None:
        self.value = value
        self.fix = fix


@frozen
class ValueKind:
    takes: str  # completes "expected ..." in an error
    parse: Callable[[object], object]
    choice: bool = False  # `takes` lists every value, so the sample shows it
    secret: bool = False  # so no error, log or listing shows its value


def suggestion(word: str, known: Collection[str]) -> str:
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(word[:100].lower(), by_lower, n=1, cutoff=0.7)
    return f'did you mean "{by_lower[close[0]]}"?' if close else ""


def _word(value: object) -> str:
    """A single value as text, with or without its quotes."""
    if not isinstance(value, str | int | float):
        raise BadValue(value)
    return str(value).strip()


def _switch(value: object) -> bool:
    word = _word(value).lower()
    if word not in _SWITCHES:
        raise BadValue(value)
    return _SWITCHES[word]


def whole(low: int, high: int) -> ValueKind:
    def parse(value: object) -> int:
        number = whole_number(_word(value))
        if number is None or not low <= number <= high:
            raise BadValue(value)
        return number

    return ValueKind(f"a whole number from {low} to {high}", parse)


def positive(high: int) -> ValueKind:
    def parse(value: object) -> float:
        try:
            number = float(_word(value))
        except ValueError:
            raise BadValue(value) from None
        if not 0 < number <= high:
            raise BadValue(value)
        return int(number) if number.is_integer() else number

    return ValueKind(f"a number above 0, up to {high}", parse)


def text(shortest: int, longest: int) -> ValueKind:
    def parse(value: object) -> str:
        if isinstance(value, bool | float):
            raise BadValue(value, "put it in quotes")
        words = unicodedata.normalize("NFC", re.sub(r"\s*[\n\t]\s*|\xa0", " ", _word(value)))
        if any(unicodedata.category(char) == "Cc" for char in words):
            raise BadValue(value, "take out the control characters")
        if not shortest <= len(words) <= longest:
            raise BadValue(value)
        return words

    length = f"{shortest} to {longest}" if shortest else f"up to {longest}"
    return ValueKind(f"text of {length} characters", parse)


def one_of(choices: Collection[str]) -> ValueKind:
    def parse(value: object) -> str:
        word = _word(value).lower()
        if word not in choices:
            raise BadValue(value, suggestion(word, choices))
        return word

    *most, last = (f'"{choice}"' for choice in choices)
    return ValueKind(f"{', '.join(most)} or {last}", parse, choice=True)


def _items(value: object, fewest: int) -> list[object]:
    items = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(items, list) or len(items) < fewest:
        raise BadValue(value)
    if len(items) > _MAX_ITEMS:
        raise BadValue(value, f"a list holds at most {_MAX_ITEMS}")
    return list(items)


def _list_of(takes: str, item: Callable[[object], str], *, fewest: int = 0) -> ValueKind:
    return ValueKind(takes, lambda value: tuple(map(item, _items(value, fewest))))


def some_of(choices: Collection[str]) -> ValueKind:
    choice = one_of(choices)

    def parse(value: object) -> tuple[object, ...]:
        items = _items(value, fewest=0)
        if "://" in str(items):  # which may be a secret, so the error must not show it
            raise BadValue(items, 'a URL goes in the key "urls"')
        return tuple(dict.fromkeys(map(choice.parse, items)))

    return ValueKind(f"a list of any of {choice.takes}", parse)


def _tag(value: object) -> str:
    word = _word(value)
    if isinstance(value, bool) or not re.fullmatch(r"[A-Za-z0-9]{1,8}", word):
        raise BadValue(value)
    if word.upper() in _RESERVED_TAGS:
        raise BadValue(
            value, f"the game itself uses {', '.join(_RESERVED_TAGS)}, so choose another"
        )
    return word.upper()


def _secret(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[ -~]{0,128}", value):
        raise BadValue(value)
    return value


def _secret_urls(value: object) -> tuple[str, ...]:
    """Read URLs. One may hold commas, so only a space before a scheme parts two in one string."""
    urls = value
    if isinstance(value, str):
        urls = re.split(r",? (?=\w{1,20}://)", " ".join(value.split())) if value.strip() else []
    if not isinstance(urls, list) or not all(isinstance(url, str) for url in urls):
        raise BadValue(value)
    if len(urls) > MAX_URLS or any(len(url) > MAX_URL_LENGTH for url in urls):
        raise BadValue(value, f"give at most {MAX_URLS} URLs, of up to {MAX_URL_LENGTH} characters")
    if any(re.search(r"[\x00-\x08\x0e-\x1f]", url) for url in urls):
        raise BadValue(value, "take out the control characters")
    return tuple(url.strip() for url in urls)


def _zone(value: object) -> str:
    word = _word(value).replace(" ", "_")
    if word.upper() == "UTC":  # the usual case, without reading the list of zones from disk
        return "UTC"
    zones = {zone.lower(): zone for zone in zoneinfo.available_timezones()}
    if word.lower() in zones:
        return zones[word.lower()]
    cities = sorted(zone for key, zone in zones.items() if key.endswith(f"/{word.lower()}"))
    raise BadValue(value, suggestion(cities[0] if cities else word, zones.values()))


def _host(value: object) -> str:
    word = _word(value)
    try:
        return str(ipaddress.ip_address(word.removeprefix("[").removesuffix("]")))
    except ValueError:
        if isinstance(value, str) and re.fullmatch(
            r"(?a)([\w-]{1,63}\.){0,9}[A-Za-z][\w-]{0,62}", word
        ):
            return word.lower()
    if re.fullmatch(r"[\w.-]+:\d+", word):
        raise BadValue(value, 'the port goes in the key "port"')
    raise BadValue(value)


def _hosts(value: object) -> str | tuple[str, ...]:
    """Read a list of hosts. A single one is a string, however it was written."""
    if not isinstance(value, list) and "," not in _word(value):
        return _host(value)
    hosts = tuple(dict.fromkeys(map(_host, _items(value, fewest=1))))
    return hosts[0] if len(hosts) == 1 else hosts


def _network(value: object) -> str:
    word = _word(value)
    try:
        network = ipaddress.ip_network(word, strict=False)
    except ValueError:
        raise BadValue(value) from None
    return str(network if "/" in word else network.network_address)


def _origin(value: object) -> str:
    """The origin as a browser sends it: lower case, with no default port and no slash."""
    try:
        url = urlsplit(_word(value).lower())
        default = {"http": 80, "https": 443}[url.scheme]
        usual = url.port in (None, default)
    except (ValueError, KeyError):
        raise BadValue(value) from None
    if not url.hostname or url.path.strip("/") or url.query or re.search(r"[@*\s]", url.netloc):
        raise BadValue(value)
    return f"{url.scheme}://{url.netloc.removesuffix(f':{default}') if usual else url.netloc}"


def _page_url(value: object) -> str:
    """The URL of the game's page, to which a query can be added."""
    word = _word(value)
    if word and not re.fullmatch(
        r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", word, re.ASCII | re.IGNORECASE
    ):
        raise BadValue(value)
    return word if word.count("/") != 2 else f"{word}/"


_NETWORKS = 'IP addresses or networks, such as ["192.0.2.7", "10.0.0.0/8"]'

SWITCH = ValueKind("true or false", _switch)
PORT = whole(0, 65535)
HOSTS = ValueKind(
    'an address of this machine, such as "127.0.0.1" or "::", or a list of them', _hosts
)
TAG = ValueKind("1 to 8 letters or digits", _tag)
SECRET = ValueKind("up to 128 ASCII characters, in quotes", _secret, secret=True)
SECRET_URLS = ValueKind(
    'a list of URLs, each in quotes, such as ["discord://..."]', _secret_urls, secret=True
)
ZONE = ValueKind('a time zone, such as "UTC" or "Europe/Oslo"', _zone)
NETWORKS = _list_of(f"a list of {_NETWORKS}", _network)
SOME_NETWORKS = _list_of(f"one or more {_NETWORKS}", _network, fewest=1)
ORIGINS = _list_of('a list of origins, such as ["https://bbs.example.org"]', _origin)
PAGE_URL = ValueKind('the address of a page, such as "https://bbs.example.org/dice/"', _page_url)
# The loader finishes these two: a path depends on where the file is, and a table has keys.
PATH = ValueKind("a path", lambda value: value)
TABLES = ValueKind("tables", lambda value: value)
