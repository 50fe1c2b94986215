"""How a secret that the server has made is stored."""

import hashlib


def hashed(secret: str) -> str:
    """A fast hash will do, as each is at least 128 random bits. Never use it for a password."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
