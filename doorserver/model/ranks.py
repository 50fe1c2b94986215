"""The ranks, which follow from how many badges a player has."""

RANKS = {  # by the badges that each takes
    0: "Landlubber",
    1: "Deckhand",
    5: "Able Hand",
    9: "Coxswain",
    12: "Boatswain",
    15: "First Mate",
    19: "Captain",
    22: "Commodore",
}


def rank_for(badges: int) -> str:
    return RANKS[max(least for least in RANKS if least <= badges)]


def next_rank_at(badges: int) -> int | None:
    return min((least for least in RANKS if least > badges), default=None)
