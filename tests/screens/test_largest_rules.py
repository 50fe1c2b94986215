"""The largest card that a ruleset may have is shown whole."""

from attrs import evolve

from doorserver.rules.rulesets import RULESETS, YATZY

LARGEST = evolve(YATZY, id="largest", extra=75, forced_joker=True)


async def test_four_cards_with_every_box_and_sum_leave_the_status_free(board, monkeypatch):
    ann = await board.call("Ann")
    monkeypatch.setitem(RULESETS, YATZY.id, LARGEST)
    await ann.ask("H\rA\rB\rC\rD\rRRR\r 0", "largest rules", "Roll 1 of 3")
    await ann.miss("How to play")
    assert len(ann.options) == 15
    assert ann.card("Extra 75s") == [""] * 4
    assert ann.card("Total") == ["0"] * 4
    assert ann.status.startswith(" Your turn, A.")
