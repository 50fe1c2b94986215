"""An invitation to a hub: the one line that a member board needs, and where it keeps it."""

import re
from pathlib import Path
from typing import NamedTuple

from doorserver.config.hosts import endpoint
from doorserver.errors import Failure, UsageError
from doorserver.link.wire import INVITATION_NAME

SCHEME = "doorserver://"
SECRET_BYTES = 16
MAX_BYTES = 16 * 1024  # of the text in which one is looked for
HOST = r"(?:[a-z0-9_][a-z0-9_.-]{0,252}|\[[0-9a-f]{0,4}:[0-9a-f:.]{1,44}\])"
_LINE = re.compile(
    rf"{SCHEME}([a-z0-9]{{1,8}}):([0-9a-f]{{{2 * SECRET_BYTES}}})"
    rf"@({HOST}):([0-9]{{1,5}})/([0-9a-f]{{64}})"
)
# Mail wraps a long line, and a reply quotes it behind ">", or on a BBS behind initials: " JS> ".
_ADDED_BY_MAIL = re.compile(r"(?<![^\s>])\w{1,4}>+(?=[ \t])|[\s>=\u200b\xad\ufffd\udc80-\udcff]")


class HubInvitation(NamedTuple):
    tag: str
    secret: str
    host: str
    port: int
    certificate: str  # its SHA-256, in hex

    @property
    def address(self) -> str:
        return endpoint(self.host, self.port)

    @property
    def line(self) -> str:
        return f"{SCHEME}{self.tag}:{self.secret}@{self.address}/{self.certificate}"

    def __repr__(self) -> str:
        return f"<the invitation of {self.tag} to {self.address}>"


def parse(text: str) -> HubInvitation:
    """The one invitation in this text, however often it is there. No error quotes any of it."""
    text = _ADDED_BY_MAIL.sub("", text.lower())
    if SCHEME not in text:
        raise UsageError(
            f"that is no invitation: one begins with {SCHEME}, and the hub's sysop makes it with"
            " `doorserver admin invite`"
        )
    found = {parts for parts in _LINE.findall(text) if 0 < int(parts[3]) < 65536}
    if len(found) > 1:
        raise UsageError("that is more than one invitation; give only this board's newest")
    if not found:
        raise UsageError("the invitation is cut short or damaged; copy the whole of it again")
    tag, secret, host, port, certificate = found.pop()
    return HubInvitation(tag.upper(), secret, host.strip("[]"), int(port), certificate)


def kept_in(data: Path) -> HubInvitation:
    path = data / INVITATION_NAME
    try:
        with path.open(encoding="ascii", errors="replace") as file:
            return parse(file.read(MAX_BYTES))
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}; run as its owner") from None
    except UsageError:
        raise Failure(f"{path} is damaged; run `doorserver join` with the invitation") from None
