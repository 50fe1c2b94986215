"""SSH as people use it, with OpenSSH's own client."""

import stat
import subprocess

import pytest

from doorserver.errors import Failure
from doorserver.net.ssh.login import Shell
from doorserver.store import players
from doorserver.store.backups import HOST_KEY
from tests.harness.calling import eventually
from tests.harness.clients import Client
from tests.harness.process import program
from tests.harness.ssh import call_by_ssh, finished, new_key, ssh_command

BATCH = "-oBatchMode=yes"


@pytest.fixture
async def board(board):
    board.configure(ssh={"enabled": True, "port": 0})
    await board.start()
    return board


@pytest.fixture
def keys(tmp_path):
    return [new_key(tmp_path / f"key{number}") for number in range(3)]


async def link(board, handle, keys):
    caller = await call_by_ssh(board, BATCH, keys=keys).log_in(handle)
    await caller.ask("O\r", "link this SSH key")
    await caller.ask("K", "lets you straight in")
    caller.drop()
    await board.until(lambda: not board.hall.online)


@pytest.mark.parametrize("user", ["anybody", "root", "Jörg Ö", "guest"])
async def test_a_client_with_no_keys_reaches_the_title_under_any_name(board, user):
    caller = call_by_ssh(board, user=user)
    await caller.see("Handle:", "UTF-8")
    assert b"assword" not in caller.raw


async def test_batch_mode_with_no_keys_gets_in_as_the_user_guest(board):
    await call_by_ssh(board, BATCH, user="guest").see("Handle:")


async def test_putty_reaches_the_title_with_no_password(board):
    listing = [program("ssh-keygen"), "-lf", board.data / HOST_KEY]
    pinned = subprocess.check_output(listing, text=True).split()[1]
    flags = f"-ssh -batch -t -noagent -P {board.ports['ssh']} -hostkey {pinned} ann@127.0.0.1"
    board.callers.append(caller := Client([program("plink"), *flags.split()]))
    await caller.see("Handle:")


async def test_a_linked_key_lets_its_owner_straight_in_until_it_is_unlinked(board, keys):
    await link(board, "Ann", keys[:1])

    ann = call_by_ssh(board, keys=keys[:1])
    await ann.see("Lobby", "Ann", row=0)
    await ann.ask("O\r", "unlink SSH keys")
    await ann.ask("U", "No key lets you in")

    await call_by_ssh(board, keys=keys[:1]).see("Handle:")


@pytest.mark.parametrize("flags", [(), (BATCH,)])
async def test_the_linked_key_is_found_behind_unlinked_ones(board, keys, flags):
    await link(board, "Ann", keys[2:])
    await call_by_ssh(board, *flags, keys=keys).see("Lobby", "Ann", row=0)


async def test_of_several_unlinked_keys_the_first_is_the_one_linked(board, keys):
    await link(board, "Ann", keys)

    listed = subprocess.check_output([program("ssh-keygen"), "-lf", keys[0]], text=True)
    ann = await board.hall.players.accounts.find("Ann")
    assert await board.db.read(players.ssh_keys, ann.id) == [listed.split()[1]]


async def test_the_public_half_of_a_linked_key_lets_nobody_in_as_its_owner(board, keys):
    await link(board, "Ann", keys[:1])
    keys[0].unlink()

    stranger = await call_by_ssh(board, keys=[f"{keys[0]}.pub"]).log_in("Eve")
    await stranger.ask("O\r", "Options", "back")
    assert "link this" not in stranger.text


async def test_a_whole_game_is_played_by_password_and_another_by_key(board, keys):
    await link(board, "Ann", keys[:1])
    by_password = await call_by_ssh(
        board, "-oPreferredAuthentications=keyboard-interactive"
    ).log_in("Ann")
    await by_password.start_solo()
    assert all(await by_password.play_out())

    by_key = call_by_ssh(board, BATCH, keys=keys[:1])
    await by_key.see("Lobby", "Ann", row=0)
    await by_key.start_solo()
    assert all(await by_key.play_out())


async def test_a_fault_that_asyncssh_catches_reaches_the_log(board, monkeypatch, caplog):
    monkeypatch.setattr(Shell, "__init__", lambda self: None)
    assert (await finished(ssh_command(board.ports["ssh"]))).returncode == 255
    await eventually(lambda: "fault in the SSH call from 127.0.0.1" in caplog.text)
    assert "TypeError" in caplog.text


async def test_a_resized_window_is_noticed(board):
    caller = call_by_ssh(board)
    await caller.see("Handle:")
    caller.resize(60, 20)
    await caller.miss("Top 5")
    caller.resize(100, 30)
    await caller.see("Top 5", "Handle:")


async def test_with_no_pty_the_game_is_plain_text_and_ends_with_its_input(board):
    result = await finished(ssh_command(board.ports["ssh"]), "\nS\n")
    assert "Your turn" in result.stdout
    assert "\x1b" not in result.stdout
    assert result.returncode == 0


async def test_a_stopping_server_says_goodbye(board):
    caller = await call_by_ssh(board).log_in("")
    await board.app.close()
    assert "The server is stopping" in await caller.goodbye()


async def test_a_dropped_line_ends_the_call_and_frees_its_place(board):
    caller = await call_by_ssh(board).log_in("Ann")
    assert board.hall.players.limits.connections == 1
    caller.drop()
    await board.until(lambda: not board.hall.online and not board.hall.players.limits.connections)


async def test_commands_files_and_tunnels_are_refused(board):
    port, telnet = board.ports["ssh"], f"127.0.0.1:{board.ports['telnet']}"
    for command, complaint in (
        (ssh_command(port, run=["echo", "hello"]), "exec request failed"),
        (ssh_command(port, "-s", run=["sftp"]), "subsystem request failed"),
        (ssh_command(port, "-W", telnet), "stdio forwarding failed"),
        (ssh_command(port, "-oExitOnForwardFailure=yes", "-NR", f"0:{telnet}"), "forwarding fail"),
    ):
        result = await finished(command)
        assert (result.returncode, result.stdout) == (255, "")
        assert complaint in result.stderr
    await board.until(lambda: not board.hall.players.limits.connections)


async def test_a_caller_over_the_limit_is_told_why(board):
    await board.stop()
    board.configure(limits={"per_address": 1, "exempt": ()})
    await board.call("Ann")

    result = await finished(ssh_command(board.ports["ssh"]))
    assert "Too many callers from your address: the limit is 1." in result.stderr
    assert board.hall.players.limits.connections == 1


async def test_the_host_key_is_made_once_and_kept_for_its_owner_only(board):
    path = board.data / HOST_KEY
    made = path.read_bytes()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600

    path.chmod(0o644)
    await board.restart()
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (made, 0o600)


async def test_a_damaged_host_key_is_reported_and_never_replaced(board):
    (board.data / HOST_KEY).write_text("scribble")
    with pytest.raises(Failure, match=r"cannot use the SSH host key .* restore it"):
        await board.restart()
    assert (board.data / HOST_KEY).read_text() == "scribble"


async def test_an_asyncssh_that_an_upgrade_has_left_behind_is_named(board, monkeypatch):
    monkeypatch.setattr("asyncssh.__version__", "2.24.1")
    with pytest.raises(Failure, match=r"2.24.1 is installed; .* pip install '.\[ssh\]'"):
        await board.restart()
