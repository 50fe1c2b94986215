"""The key by which a guest takes a handle, on the screens outside the lobby."""

from doorserver.pages.keys import key

TAKE_HANDLE = key("A", "take a handle", help="For a guest: keep this call's games and scores")
