"""The key by which a guest takes a handle."""

from doorserver.pages.keys import key

TAKE_HANDLE = key(
    "A", "take a handle", help="For a guest: take a handle, and keep your games and scores"
)
