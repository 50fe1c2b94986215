"""The page's own files. A request's path is only a key of a table, and never reaches the disk."""

import gzip
import zlib
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple
from urllib.parse import parse_qs

from websockets.http11 import Request

from doorserver.config.settings import Config

_HERE = files(__package__)
_FRONT_PAGE = Template((_HERE / "index.html").read_text("utf-8"))
# They are sent as one, in this order, as each request costs a slow line two round trips.
_STYLES = "page screen view buttons forms bodies lobby dice card table wide contrast"
_GAME = "Yacht-Zee!, the five-dice game"


class File(NamedTuple):
    kind: str  # its extension
    body: bytes
    packed: bytes  # by gzip
    tag: str  # changes with the body


def _file(name: str, body: bytes) -> File:
    return File(name.rpartition(".")[2], body, gzip.compress(body), f'W/"{zlib.crc32(body):x}"')


_sheets = b"".join((_HERE / "styles" / f"{name}.css").read_bytes() for name in _STYLES.split())
STATIC = {
    **{
        f"/static/{it.name}": _file(it.name, it.read_bytes()) for it in (_HERE / "static").iterdir()
    },
    "/static/game.css": _file("game.css", _sheets),
}
_SCRIPTS = "\n".join(
    f'<link rel="modulepreload" href="{path[1:]}">'
    for path in sorted(STATIC)
    if path.endswith(".js") and path != "/static/worker.js"
)


def front_page(config: Config, request: Request) -> bytes:
    """With what a chat shows of a link to it. That is the same for any code, good or not."""
    is_invitation = "join" in parse_qs(request.path.partition("?")[2])
    board = config.board.name
    words = {
        "board": board,
        "title": f"You are invited to play {_GAME}" if is_invitation else _GAME,
        "about": f"Play at {board}, in your browser. There is nothing to install.",
        "home": config.web.url or _as_asked_for(request),
    }
    safe = {name: escape(text) for name, text in words.items()}
    return _FRONT_PAGE.substitute(safe, scripts=_SCRIPTS).encode(errors="replace")


def _as_asked_for(request: Request) -> str:
    """The page's address, unless a proxy has put it under a prefix."""
    scheme = "https" if "https" in request.headers.get_all("X-Forwarded-Proto") else "http"
    return "".join(f"{scheme}://{host}/" for host in request.headers.get_all("Host")[:1])
