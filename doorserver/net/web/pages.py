"""Answers to plain requests: the page's files, and the high scores."""

import gzip
import zlib
from collections.abc import Iterator
from email.utils import formatdate
from html import escape
from http import HTTPStatus
from importlib.resources import files
from string import Template
from typing import NamedTuple
from urllib.parse import parse_qs

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from doorserver.config.settings import Config
from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.net.web import high_scores
from doorserver.store.database import Unavailable

_TYPES = {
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
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


class _File(NamedTuple):
    kind: str  # its extension
    body: bytes
    packed: bytes  # by gzip
    tag: str  # changes with the body


def _files() -> Iterator[tuple[str, _File]]:
    paths = (_HERE / "static").iterdir()
    bodies = {path.name: path.read_bytes() for path in paths if path.is_file()}
    sheets = (_HERE / "styles" / f"{name}.css" for name in _STYLES.split())
    bodies["game.css"] = b"".join(sheet.read_bytes() for sheet in sheets)
    for name, body in bodies.items():
        if (kind := name.rpartition(".")[2]) in _TYPES:
            tag = f'W/"{zlib.crc32(body):x}"'
            yield f"/static/{name}", _File(kind, body, gzip.compress(body), tag)


STATIC = dict(_files())
_SCRIPTS = "\n".join(
    f'<link rel="modulepreload" href="{path[1:]}">'
    for path in sorted(STATIC)
    if path.endswith(".js") and path != "/static/worker.js"
)


def _front_page(config: Config, request: Request) -> bytes:
    """The page, with the preview that a chat shows, which is the same for any code, good or not."""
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


async def answer(hall: Hall, request: Request) -> Response:
    path, _, query = request.path.partition("?")
    if request.method not in ("GET", "HEAD"):
        response = refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are answered.")
        response.headers["Allow"] = "GET, HEAD"
        return response
    try:
        if path == "/":
            return _response(HTTPStatus.OK, "html", _front_page(hall.config, request))
        if path in STATIC:
            return _file(STATIC[path], request.headers)
        if path == "/scores":
            return _response(HTTPStatus.OK, "html", await high_scores.as_page(hall, query))
        if path == "/scores.json":
            response = _response(HTTPStatus.OK, "json", await high_scores.as_json(hall, query))
            response.headers["Access-Control-Allow-Origin"] = "*"
            return response
    except Unavailable as error:
        return refusal(HTTPStatus.SERVICE_UNAVAILABLE, str(error))
    except Refused as error:
        return refusal(HTTPStatus.BAD_REQUEST, str(error))
    return refusal(HTTPStatus.NOT_FOUND, "No such page. There are /, /scores and /scores.json.")


def refusal(status: HTTPStatus, reason: str) -> Response:
    return _response(status, "txt", f"{reason}\n".encode())


def _file(file: _File, asked: Headers) -> Response:
    """A static file. A browser asks each time if its copy is current, so upgrades reach it."""
    is_packed = any("gzip" in value for value in asked.get_all("Accept-Encoding"))
    response = _response(HTTPStatus.OK, file.kind, file.packed if is_packed else file.body)
    response.headers.update({"ETag": file.tag, "Vary": "Accept-Encoding"})
    if is_packed:
        response.headers["Content-Encoding"] = "gzip"
    if file.tag in asked.get_all("If-None-Match"):
        return Response(HTTPStatus.NOT_MODIFIED.value, "Not Modified", response.headers)
    return response


def _response(status: HTTPStatus, kind: str, body: bytes) -> Response:
    headers = {
        "Date": formatdate(usegmt=True),
        "Connection": "close",
        "Content-Type": _TYPES[kind],
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
