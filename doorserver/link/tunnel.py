"""TLS for either end of a link to a hub, with no I/O of its own.

So a door never blocks on half a record, and a hub guards a connection before its handshake.
"""

import binascii
import hashlib
import ssl
from contextlib import suppress
from pathlib import Path

_PIECE = 16 * 1024


def fingerprint(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


def fingerprint_in(path: Path) -> str:
    """The fingerprint of the first certificate in a PEM file. Raises OSError."""
    text = path.read_text("latin-1").partition(ssl.PEM_HEADER)[2].partition(ssl.PEM_FOOTER)[0]
    try:
        return fingerprint(binascii.a2b_base64(text))
    except ValueError:
        raise ssl.SSLError("not a certificate") from None


def tls_context(*, for_hub: bool) -> ssl.SSLContext:
    """One end's TLS settings. A door trusts no authority, only its invitation's fingerprint."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER if for_hub else ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if for_hub:
        context.num_tickets = 0
    return context


class Tunnel:
    def __init__(self, context: ssl.SSLContext) -> None:
        self._in, self._out = ssl.MemoryBIO(), ssl.MemoryBIO()
        is_hub = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._tls = context.wrap_bio(self._in, self._out, server_side=is_hub)
        self.is_open = False  # the handshake is over

    @property
    def peer_fingerprint(self) -> str:
        return fingerprint(self._tls.getpeercert(binary_form=True) or b"")

    def unseal(self, heard: bytes) -> bytes:
        """Decrypt what has arrived, and return what it says. Raises ssl.SSLError."""
        self._in.write(heard)
        pieces = []
        with suppress(ssl.SSLWantReadError):
            if not self.is_open:
                self._tls.do_handshake()
                self.is_open = True
            while piece := self._tls.read(_PIECE):
                pieces.append(piece)
        return b"".join(pieces)

    def seal(self, data: bytes = b"") -> bytes:
        """The encrypted bytes to send: whatever the handshake owes, and then `data`."""
        if data:
            self._tls.write(data)
        return self._out.read()
