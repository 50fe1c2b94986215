"""A Commodore's control codes. Its keys send the same ones as its screen obeys."""

MIXED_CASE, CLEAR, HOME = b"\x0e", b"\x93", b"\x13"
DOWN, UP, RIGHT, LEFT = b"\x11", b"\x91", b"\x1d", b"\x9d"
REVERSE_ON, REVERSE_OFF = b"\x12", b"\x92"
DELETE = b"\x14"
RETURN = b"\r"  # to the start of the next row; it also ends reverse

WHITE, LIGHT_GREY, GREY = b"\x05", b"\x9b", b"\x98"
GREEN, LIGHT_GREEN, CYAN, LIGHT_BLUE = b"\x1e", b"\x99", b"\x9f", b"\x9a"
LIGHT_RED, PURPLE, ORANGE, YELLOW = b"\x96", b"\x9c", b"\x81", b"\x9e"
