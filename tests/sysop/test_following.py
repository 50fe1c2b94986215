"""What the sysop renames or removes is right everywhere, and the player is told."""

from doorserver.hall.admin.arguments import player
from doorserver.hall.admin.commands import COMMANDS, Command, Right
from doorserver.hall.players.accounts import FORMER_HANDLE_DAYS
from doorserver.model.games import DAY_SECONDS
from tests.harness.player import PASSWORD
from tests.harness.seeds import fix_seed, never_five_alike
from tests.regatta.sailing import at, logged, sail, scored


async def test_one_who_was_renamed_while_away_is_let_in_by_the_old_name_and_told(board, either):
    await board.hang_up(await board.call("Ann"))
    await either("rename", "Ann", "Annie")
    ann = await board.dial()
    await ann.see("Handle:")
    await ann.ask("ann\r", "The sysop has changed that name to Annie.", "Password:")
    await ann.ask("wrong one\r", "Wrong password")
    await ann.ask(f"{PASSWORD}\r", "Lobby", "The sysop has changed your name to Annie.")
    assert list(board.hall.online) == [1]


async def test_nobody_takes_a_former_name_for_thirty_days(board, admin):
    await board.hang_up(await board.call("Ann"))
    await admin("rename", "Ann", "Annie")
    guest = await board.call("")
    await guest.ask("A\rAnn\r", "taken")
    await board.idle(after=(FORMER_HANDLE_DAYS + 1) * DAY_SECONDS)
    newcomer = await board.dial()
    await newcomer.see("Handle:")
    await newcomer.ask("Ann\r", "New password:")


async def test_the_name_of_one_who_was_merged_away_leads_to_the_one_who_was_kept(board, admin):
    for handle in ("Old", "New"):
        await board.hang_up(await board.call(handle))
    await admin("rename", "Old", "Older")
    await admin("merge", "Older", "New", "--yes")
    caller = await board.call("Old")
    await caller.see("New", row=0)
    await caller.see("The sysop has passed the games and scores of Old")
    assert "changed your name" not in caller.text


async def test_a_new_name_replaces_the_old_in_all_that_a_live_table_shows(board, admin):
    pair = await board.match("Rude", "Bob")
    for caller in pair:
        await caller.play_turn()
    await board.callers[0].ask("ahoy\r", "<Rude> ahoy")
    await admin("rename", "Rude", "Polite")
    await board.callers[1].see("<Polite> ahoy")
    await board.callers[1].miss("Rude")
    await board.callers[0].see_aside("The sysop has changed your name to Polite.")


async def test_a_score_that_is_removed_leaves_the_log_and_the_news(board, admin, monkeypatch):
    fix_seed(monkeypatch, never_five_alike)
    ann = await board.solo("Ann")
    await ann.play_turns("ABCDEFGHIJKLM")
    await ann.go_on("Score sheet")
    await board.hang_up(ann)
    mal = await board.solo("Mal")
    (total,) = await mal.play_out()
    await board.idle()

    async def mentions():
        entries = await board.hall.records.ships_log.entries(0, 99)
        items = await board.hall.inbox.listed(1, 0, 99)
        sentences = [it.sentence() for it in entries], [it.sentence for it in items]
        return [sum("Mal" in it and str(total) in it for it in each) for each in sentences]

    assert all(await mentions())
    await admin("remove-score", board.hall.records.top["yachtzee"][0].game, "--yes")
    await board.idle()
    assert await mentions() == [0, 0]
    await mal.ask("Q\r", "Lobby", f"The sysop has removed your score of {total}")
    assert mal.text.count(str(total)) == 1


async def test_the_log_names_the_next_best_when_a_days_winner_is_removed(board, admin):
    at(board, 2031, 5, 3, 12)
    await sail(
        board, {"2031-05-01": {"Mal": 400, "Ann": 220}, "2031-05-02": {"Mal": 390, "Cy": 99}}
    )
    for game in ("2031-05-02-1", "2031-05-01-1"):
        await admin("remove-score", game, "--yes")
    await scored(board)
    entries = await logged(board)
    assert sorted(it.split()[0] for it in entries) == ["Ann", "Cy"]
    (pinned,) = board.hall.lobby.logbook.winners
    assert "Cy" in pinned and "99" in pinned


async def test_those_whose_scores_are_reset_are_told(board, admin):
    ann = await board.solo("Ann")
    await ann.play_out()
    await ann.ask("Q\r", "Lobby")
    await admin("reset-scores", "--yes")
    await ann.see("The sysop has reset the high scores.")


async def test_a_new_command_is_one_row_and_one_function(board, admin, monkeypatch):
    async def greet(_, whom):
        return f"Greeted {whom.name}."

    menu, arguments = ("G", "greet", "Say hello"), (player("NAME", "Greet:"),)
    row = Command("greet", "say hello", greet, arguments, "Greet {0}?", Right.HOST, menu)
    monkeypatch.setitem(COMMANDS, "greet", row)
    ann = await board.call("Ann")
    assert await admin("greet", "ann") == "Greeted Ann.\n"
    await admin("grant", "Ann")
    await ann.see("% Sysop")
    await ann.ask("%\r", "Say hello")
    await ann.ask("GAnn\r", "Greet Ann?")
    await ann.ask("Y", "Greeted Ann.")
