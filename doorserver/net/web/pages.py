"""Answers to plain requests: the page's files, and the high scores."""

from email.utils import formatdate
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.net.web import files, high_scores
from doorserver.store.database import Unavailable

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


async def answer(hall: Hall, request: Request) -> Response:
    path, _, query = request.path.partition("?")
    if request.method not in ("GET", "HEAD"):
        response = refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are answered.")
        response.headers["Allow"] = "GET, HEAD"
        return response
    try:
        if path == "/":
            return _response(HTTPStatus.OK, "html", files.front_page(hall.config, request))
        if path in files.STATIC:
            return _file(files.STATIC[path], request.headers)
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


def _file(file: files.File, asked: Headers) -> Response:
    """A browser asks each time whether its copy is current, so an upgrade needs no reload."""
    is_packed = any("gzip" in it for it in asked.get_all("Accept-Encoding"))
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
        "Content-Type": files.TYPES[kind],
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
