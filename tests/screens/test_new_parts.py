"""A new list, message or mode works from its data, with no code of its own."""

import pytest
from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.matchmaking.offers import Offer
from doorserver.model.games import Terms
from doorserver.model.modes import LIVE, MODES, Ladder, Lateness, Mode, Rematch
from doorserver.model.players import UTF8
from doorserver.pages.blocks import Blocks, Bookmark, ListBody, Paragraph, Row
from doorserver.pages.columns import PLAYER, RANK, Column, Content
from doorserver.pages.page import Notices, Page
from doorserver.render.cells.window import CellRendering
from doorserver.rules.rulesets import YACHTZEE
from doorserver.screens.lobby import keys, lobby
from doorserver.term.caps import TerminalCaps

RUSH = Mode(
    "rush",
    Rematch.INVITATION,
    caption="rush",
    too_many="Finish your rush first.",
    lateness=Lateness.TURN_IS_PLAYED,
    leaving_forfeits=True,
    ladder=Ladder.NONE,
    no_hints="No hints in a rush.",
)


def rows_of(body):
    frame = CellRendering(TerminalCaps.of(UTF8)).draw(Page("Any", body), Notices())
    return [line.text.rstrip() for line in frame.box.lines]


def listing(columns, *cells):
    return ListBody(("One",), 0, columns, Bookmark(), (Row(cells),), None, "", 1, False)


def test_new_columns_make_room_for_their_headings_and_never_touch():
    days, needed = Column("Days", Content.NUMBER), Column("Days to beat it", Content.NUMBER)
    columns = (RANK, days, needed, Column("State", Content.TERM))
    assert rows_of(listing(columns, 1, 2, 3, "alive"))[2:4] == [
        "  Rank    Days   Days to beat it   State",
        "     1       2                 3   alive",
    ]


def test_columns_that_do_not_fit_go_below():
    names = [letter * 30 for letter in "ABCDEFGHIJ"]
    row, *below = rows_of(listing((PLAYER,) * 10, *names))[3:]
    assert all(name[:7] in row for name in names[:8])
    assert all(name in " ".join(below) for name in names[8:])


def test_a_long_paragraph_is_wrapped():
    words = " ".join(f"word{number}" for number in range(30))
    assert words in " ".join(" ".join(rows_of(Blocks((Paragraph(words),)))).split())


@pytest.fixture
def rush(monkeypatch):
    """The lobby's N opens a table of the new mode."""

    async def flow(session):
        offer = Offer(Terms(RUSH, session.rules, clock=10), 2)
        return await session.hall.matchmaking.offers.open(session.caller, offer)

    monkeypatch.setitem(MODES, RUSH.id, RUSH)
    monkeypatch.setitem(lobby.SCREENS, keys.NEW_TABLE.action, flow)


async def test_a_new_mode_is_named_beforehand_and_is_not_the_usual_match(board, rush):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("N\r", "Waiting", "yachtzee rules, rush")
    await bob.see("1 of 2, rush")
    await bob.ask("P\r", "Waiting")
    assert sorted(offer.terms.mode.id for offer in board.hall.matchmaking.offers) == [
        LIVE.id,
        RUSH.id,
    ]


async def test_a_new_mode_keeps_its_terms_against_a_bot_and_through_a_restart(board, rush):
    ann = await board.call("Ann")
    await ann.ask("N\rB\r", "Round 1 of 13, rush")
    await board.restart()
    ann = await board.call("Ann")
    await ann.see("Your turn", "0:10")
    await ann.ask(" X\r", "No hints in a rush.")
    with pytest.raises(Refused, match="Finish your rush first"):
        await board.hall.matchmaking.offers.open(
            board.hall.online[1], Offer(Terms(LIVE, YACHTZEE), 2)
        )
    await ann.play_out()
    assert board.hall.records.top["yachtzee"] == ()


def test_a_clock_that_plays_on_needs_its_players_to_stay():
    with pytest.raises(ValueError, match="leaving_forfeits"):
        evolve(RUSH, leaving_forfeits=False)
