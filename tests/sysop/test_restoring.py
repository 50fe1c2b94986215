"""A restore takes the games back and leaves access as it is. A backup moves a whole board."""

import sqlite3
from contextlib import closing

import pytest

from doorserver.store import file, players
from tests.harness.bbs import door
from tests.harness.board import Board
from tests.harness.hub import HandLink, MemberBoard, invite
from tests.harness.player import PASSWORD
from tests.harness.process import doorserver, one_line
from tests.harness.ssh import call_by_ssh, connect
from tests.store.test_formats import restore

WAYS = {"hub": {"enabled": True, "port": 0}, "ssh": {"enabled": True, "port": 0}}


@pytest.fixture
async def board(board):
    board.configure(**WAYS)
    await board.start()
    return board


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


@pytest.fixture
async def taken_away(board, admin, backup):
    """Every kind of access is taken away after a backup. Returns the invitation of HBR."""
    for name in ("Ann", "Bob", "Cy"):
        await board.call(name)
    cy = await board.hall.players.accounts.find("Cy")
    await board.hall.players.accounts.link_ssh_key(cy, "SHA256:stolen")
    invitation = await invite(board, "HBR")
    for words in (("grant", "Ann"), ("ban", "198.51.100.1"), ("backup", backup)):
        await admin(*words)
    await door(board, "Late", user=9).see("Lobby")
    await board.call("Later")
    for target in ("Bob", "Late", "Later", "192.0.2.0/24"):
        await admin("ban", target)
    for words in (("revoke", "Ann"), ("unban", "198.51.100.1"), ("uninvite", "HBR", "--yes")):
        await admin(*words)
    await board.app.obey("passwd", [cy.name, "spinnaker"])
    return invitation


async def restored(board, admin, *words):
    await board.stop()
    said = await admin("restore", *words, "--yes")
    await board.start()
    return said.splitlines()[:-1]


async def host_keys(board):
    found = []
    for kind in ("ssh-ed25519", "ecdsa-sha2-nistp256"):
        async with connect(board, server_host_key_algs=[kind]) as line:
            found.append(line.get_server_host_key().public_data)
    return found


async def test_what_was_taken_away_stays_away_and_is_listed(board, admin, backup, taken_away):
    assert await restored(board, admin, backup) == [
        "Without the sysop's menu: Ann.",
        "Still banned: Bob, Late, Later, 192.0.2.0/24.",
        "Kept the newer password of: Cy.",
        "Kept the linking and unlinking of SSH keys for: Cy.",
        "Still unbanned: 198.51.100.1.",
        "Still shut out: HBR.",
    ]
    assert (await admin("ban")).split() == ["Bob", "Late", "Later", "192.0.2.0/24"]
    assert "Nobody" in await admin("grant")
    assert not await board.db.read(players.by_ssh_key, "SHA256:stolen")
    await board.call("Cy", "spinnaker")
    await door(board, "Late", user=9).see("You are banned")
    assert "shut the board out" in (await HandLink.greeted(board, taken_away)).answer["refused"]


async def test_as_it_was_takes_all_of_it_back(board, admin, backup, taken_away):
    (said,) = await restored(board, admin, backup, "--as-it-was")
    assert said.endswith("are as the backup has them.")
    assert (await admin("ban"), await admin("grant")) == ("198.51.100.1\n", "Ann\n")
    assert await board.db.read(players.by_ssh_key, "SHA256:stolen")
    await board.call("Cy", PASSWORD)
    assert "refused" not in (await HandLink.greeted(board, taken_away)).answer


@pytest.mark.parametrize(("flags", "bans"), [((), "Ann"), (("--as-it-was",), "Nobody is banned.")])
async def test_a_running_server_does_the_same(server, backup, flags, bans):
    await server.call("Ann")
    for words in (("backup", backup), ("ban", "Ann"), ("restore", backup, "--yes", *flags)):
        assert (await server.run("admin", *words)).returncode == 0
    assert (await server.run("admin", "ban")).stdout.strip() == bans


async def test_the_wrong_backup_and_then_the_right_one_lose_nobodys_access(
    board, admin, backup, tmp_path
):
    await board.call("Cy")
    await admin("backup", wrong := tmp_path / "early.db")
    for name in ("Ann", "Bob"):
        await board.call(name)
    ann, bob = [await board.hall.players.accounts.find(it) for it in ("Ann", "Bob")]
    await board.hall.players.accounts.link_ssh_key(ann, "SHA256:hers")
    for words in (("grant", "Ann"), ("backup", backup)):
        await admin(*words)
    await board.app.obey("passwd", [bob.name, "spinnaker"])
    asked = (await doorserver("admin", "restore", wrong, "--data", board.data)).stderr
    assert "(it has 1 player and 0 games" in asked and "the board has 3 players" in asked

    assert await restored(board, admin, wrong) == ["Gone, as the backup lacks them: Ann, Bob."]
    await restored(board, admin, wrong)
    assert await restored(board, admin, backup) == ["Kept the newer password of: Bob."]
    assert await admin("grant") == "Ann\n"
    assert (await board.db.read(players.by_ssh_key, "SHA256:hers")).name == "Ann"
    await board.call("Bob", "spinnaker")


async def test_a_deleted_player_comes_back_without_their_grant(board, admin, backup):
    for name in ("Ann", "Bob"):
        await board.call(name)
    for words in (("grant", "Ann"), ("backup", backup), ("delete", "Ann", "--yes")):
        await admin(*words)
    said = await restored(board, admin, backup)
    assert said == ["Deleted or merged, and back with no grant or SSH key: Ann."]
    assert "% Sysop" not in (await board.call("Ann")).text


async def test_a_ban_outlasts_a_backup_of_an_older_format(board, admin, tmp_path):
    (tmp_path / "old").mkdir()
    old = restore(9, tmp_path / "old")
    assert await restored(board, admin, old) == []
    await admin("ban", "Ann")
    await admin("revoke", "Cy")
    said = await restored(board, admin, old)
    assert said[:2] == ["Still banned: Ann.", "Without the sysop's menu: Cy."]


async def test_a_host_key_that_was_replaced_does_not_come_back(board, admin, backup):
    await board.call("Ann")
    await admin("backup", backup)
    (board.data / "ssh_host_key").unlink()
    await board.restart()
    keys = await host_keys(board)
    assert await restored(board, admin, backup) == [
        "Left as they are, unless you add --as-it-was: ssh_host_key."
    ]
    assert await host_keys(board) == keys


@pytest.mark.parametrize("tried_first", [False, True])
async def test_a_hub_is_moved_by_its_backup_alone(
    board, admin, backup, tmp_path, solved, tried_first
):
    member = await MemberBoard(tmp_path / "member", solved).join(await invite(board, "HBR"))
    board.callers.append(ann := door(member, "Ann"))
    await ann.see("Lobby")
    dice = await (await ann.start_solo()).roll_dice()
    await board.call("Skipper")
    for words in (("grant", "Skipper"), ("ban", "192.0.2.7"), ("backup", backup)):
        await admin(*words)
    keys, port = await host_keys(board), board.ports["hub"]
    await board.app.close()
    await ann.see("The link to the hub is down")

    new = Board(MemberBoard(tmp_path / "new machine", solved).data)
    new.configure(**WAYS)
    try:
        if tried_first:
            await new.call("Tester")
            await new.stop()
        done = await doorserver("admin", "restore", backup, "--yes", "--data", new.data)
        assert "Taken from the backup: hub.pem, ssh_host_key, ssh_host_key_ecdsa." in done.stdout
        assert ("none of this board's players" in done.stdout) == tried_first
        new.configure(hub={"port": port})
        await new.start()
        await ann.see(f"Roll 1 of 3: {' '.join(dice)}")
        assert await host_keys(new) == keys
        await (await call_by_ssh(new).log_in("Skipper")).see("% Sysop")
        assert new.hall.players.limits.banned == ["192.0.2.7"]
        assert (new.data / "hub.pem").stat().st_mode & 0o777 == 0o600
        assert bool(list(new.data.glob("hub.pem.replaced-*"))) == tried_first
    finally:
        member.callers.clear()
        await new.stop()


async def test_a_member_is_moved_too_and_one_that_has_left_stays_out(
    board, backup, tmp_path, solved
):
    member = await MemberBoard(tmp_path / "member", solved).join(await invite(board, "HBR"))
    assert (await member.run("admin", "backup", backup)).returncode == 0
    moved = MemberBoard(tmp_path / "new machine", solved)
    await moved.run("admin", "restore", backup, "--yes")
    assert "This board is HBR" in (await moved.run("join")).stdout

    await member.run("join", "--leave")
    said = (await member.run("admin", "restore", backup, "--yes")).stdout
    assert "unless you add --as-it-was: invitation." in said
    assert "has joined no hub" in (await member.run("join")).stderr


async def test_a_backup_chooses_no_file_but_the_boards_own(board, admin, backup):
    await admin("backup", backup)
    with closing(sqlite3.connect(backup)) as db, db:
        db.execute("INSERT INTO carried_files VALUES ('../elsewhere', 'x')")
    await restored(board, admin, backup, "--as-it-was")
    assert not (board.data.parent / "elsewhere").exists()


@pytest.mark.parametrize("version", [4, 10])
@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE wall",
        "DROP TABLE players",
        "DROP TRIGGER score_added",
        "ALTER TABLE players DROP COLUMN won",
    ],
)
async def test_a_backup_with_a_part_removed_is_refused(board, tmp_path, version, damage):
    await board.call("Bosun")
    (tmp_path / "old").mkdir()
    path = restore(version, tmp_path / "old")
    with closing(sqlite3.connect(path)) as db:
        db.execute(damage)
    done = await doorserver("admin", "restore", path, "--yes", "--data", board.data)
    one_line(done, 1, "nothing was restored")
    assert str(path) in done.stderr and await board.hall.players.accounts.find("Bosun")
    assert [it.name for it in board.data.glob("*.db")] == [file.FILE_NAME]
