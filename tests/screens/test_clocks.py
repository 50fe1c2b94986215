from doorserver.hall.tables.loaded import GRACE_SECONDS
from doorserver.hall.tables.umpire import ABANDONED_SECONDS


async def test_a_turn_that_runs_out_is_played_simply(board, cup):
    mover, other = await board.match()
    await mover.roll_dice()
    best = max((await mover.until(lambda: mover.options)).values())
    board.clock.advance(91)
    await other.see("timed out (1 of 3)", f"took {best} in", "Your turn")


async def test_three_in_a_row_forfeit_and_a_played_turn_resets_the_count(board, cup):
    absent, present = await board.match()
    for miss in (1, 2, None, 1, 2, 3):
        if miss:
            board.clock.advance(91)
            await present.see("Your turn")
            assert f"({miss} of 3)" in present.text
        else:
            await absent.play_turn()
        await present.play_turn()
    assert "forfeited" in present.text
    await present.play_out()
    await absent.see("Game over")


async def test_solo_games_have_no_clock(board):
    ann = await board.solo()
    board.clock.advance(86400)
    await ann.roll_dice()
    assert "Round 1 of" in ann.text and "timed out" not in ann.text


async def test_downtime_is_not_charged_to_a_live_clock(board, cup):
    mover, _ = await board.match()
    dice = await mover.roll_dice()
    board.clock.advance(80)
    await board.restart(downtime=3600)
    board.clock.advance(300)
    ann = await board.call("Ann")
    await ann.see("Round 1 of", " ".join(dice), "1:30")
    board.clock.advance(91)
    await ann.see("timed out (1 of 3)")


async def test_a_live_game_that_nobody_comes_back_to_ends(board):
    await board.match()
    await board.restart()
    (table,) = board.tables.by_id.values()
    while not table.state.game.over:
        seq = table.state.seq
        await board.idle(after=GRACE_SECONDS + 91)
        assert table.state.seq > seq
    assert not board.tables.by_id


async def test_an_idle_caller_is_warned_and_then_hung_up_on(board):
    board.configure(limits={"idle_minutes": 15})
    ann = await board.solo()
    board.clock.advance(14 * 60 + 1)
    await ann.see("Still there?")
    board.clock.advance(60)
    assert "Your games are saved" in await ann.goodbye()


async def test_a_watcher_of_a_moving_game_is_not_idle(board, cup):
    board.configure(limits={"idle_minutes": 2})
    first, second = await board.match()
    cy = await board.call("Cy")
    await cy.see("round 1")
    await cy.ask("1\r", "1 watching")
    for mover in (first, second, first, second):
        board.clock.advance(50)
        dice = await mover.roll_dice()
        await cy.see(" ".join(dice))
        await mover.play_turn()
    await cy.see("Round 3")


async def test_a_table_with_no_clock_is_unlisted_when_deserted_and_ends_in_time(board):
    board.configure(game={"turn_seconds": 0})
    for caller in await board.match():
        caller.drop()
    cy = await board.call("Cy")
    await cy.see("Online: 1", "Type P to play")
    (table,) = board.tables.by_id.values()
    board.clock.advance(ABANDONED_SECONDS + 1)
    await board.idle()
    assert table.state.game.misses == (1, 0)


async def test_a_player_who_is_reading_the_help_is_called_back(board, cup):
    mover, other = await board.match()
    await other.ask("?\r", "Help")
    bells = other.screen.bells
    await mover.play_turn()
    await other.see("It is your move", "Fair dice")
    assert other.screen.bells == bells + 1
