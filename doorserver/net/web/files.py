"""The page's own files. A request's path is only a key of a table, and never reaches the disk."""

import gzip
import zlib
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple
from urllib.parse import parse_qs

from websockets.http11 import Request

from doorserver.config.settings import Config

TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
    "json": "application/json",
    "txt": "text/plain; charset=utf-8",
}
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


def _files() -> Iterator[tuple[str, File]]:
    bodies = {it.name: it.read_bytes() for it in (_HERE / "static").iterdir() if it.is_file()}
    sheets = (_HERE / "styles" / f"{name}.css" for name in _STYLES.split())
    bodies["game.css"] = b"".join(sheet.read_bytes() for sheet in sheets)
    for name, body in bodies.items():
        if (kind := name.rpartition(".")[2]) in TYPES:
            tag = f'W/"{zlib.crc32(body):x}"'
            yield f"/static/{name}", File(kind, body, gzip.compress(body), tag)


STATIC = dict(_files())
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
