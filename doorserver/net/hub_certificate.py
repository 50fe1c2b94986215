"""The hub's own certificate, which every invitation pins."""

import ssl
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from doorserver.errors import Failure
from doorserver.link.tunnel import fingerprint_in, tls_context
from doorserver.link.wire import CERTIFICATE_NAME
from doorserver.store import drafts


class Certificate(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def certificate_in(data: Path) -> Certificate:
    """Load or make it. One that cannot be read is never replaced, as boards have pinned it."""
    path = data / CERTIFICATE_NAME
    if not path.exists():
        drafts.write(path, _key_and_certificate())
    try:
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        context = tls_context(for_hub=True)
        context.load_cert_chain(path, password="")
        return Certificate(context, fingerprint_in(path))
    except ssl.SSLError:
        reason = "it is not a key and its certificate"
    except OSError as error:
        reason = str(error.strerror)
    raise Failure(
        f"cannot use the hub's certificate {path}: {reason}; put a copy back, or delete it and"
        " invite every board again"
    )


def _key_and_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "doorserver hub")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 12, 31, tzinfo=UTC),
    ).sign(key, hashes.SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private + certificate.public_bytes(Encoding.PEM)
