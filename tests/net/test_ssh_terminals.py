"""SSH from BBS terminals, which know fewer host keys, methods and ciphers."""

import asyncio
import stat

import asyncssh
import pytest

from doorserver.errors import Failure
from doorserver.net.ssh.keys import fingerprint
from doorserver.store import players
from doorserver.store.backups import HOST_KEY
from tests.harness.player import PATIENCE
from tests.harness.ssh import call_by_ssh, connect, finished, ssh_command

ECDSA, ED25519 = "ecdsa-sha2-nistp256", "ssh-ed25519"
ECDSA_KEY = f"{HOST_KEY}_ecdsa"


@pytest.fixture
async def board(board):
    board.configure(ssh={"enabled": True, "port": 0})
    await board.start()
    return board


async def sees(line, text):
    process = await line.create_process(term_type="ansi", encoding=None)
    await asyncio.wait_for(process.stdout.readuntil(text), PATIENCE)


def public(path):
    return asyncssh.read_private_key(path).public_data


async def test_a_client_that_knows_only_ecdsa_is_served_by_a_key_that_lasts(board):
    path = board.data / ECDSA_KEY
    made = public(path)
    await board.restart()
    await call_by_ssh(board, f"-oHostKeyAlgorithms={ECDSA}").see("Handle:")
    async with connect(board, server_host_key_algs=[ECDSA]) as line:
        assert line.get_server_host_key().public_data == made
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("preferred", [[ED25519, ECDSA], [ECDSA, ED25519]])
async def test_a_client_that_knows_ed25519_gets_that_key_whichever_it_prefers(board, preferred):
    async with connect(board, server_host_key_algs=preferred) as line:
        assert line.get_server_host_key().public_data == public(board.data / HOST_KEY)
        await sees(line, b"Handle:")


async def test_a_client_that_waits_for_the_servers_list_is_offered_both(board):
    reader, writer = await asyncio.open_connection("127.0.0.1", board.ports["ssh"])
    writer.write(b"SSH-2.0-cryptlib\r\n")
    await asyncio.wait_for(reader.readuntil(f"{ED25519},{ECDSA}".encode()), PATIENCE)
    writer.close()


@pytest.mark.parametrize("kind", ["ssh-rsa", ECDSA])
async def test_a_key_that_the_sysop_put_in_place_stays_the_only_one(board, kind):
    asyncssh.generate_private_key(kind).write_private_key(board.data / HOST_KEY)
    await board.restart()
    async with connect(board, server_host_key_algs=[ECDSA, "rsa-sha2-256"]) as line:
        assert line.get_server_host_key().public_data == public(board.data / HOST_KEY)


async def test_a_damaged_ecdsa_key_is_reported_and_never_replaced(board):
    (board.data / ECDSA_KEY).write_text("scribble")
    with pytest.raises(Failure, match=rf"{ECDSA_KEY}: .* restore it"):
        await board.restart()
    assert (board.data / ECDSA_KEY).read_text() == "scribble"


@pytest.mark.parametrize("name", ["cryptlib", "DeuceSSH-0.0", "Unheard_of"])
async def test_a_terminal_that_tries_only_the_method_none_is_served(board, name):
    only_none = {"public_key_auth": False, "kbdint_auth": False, "password_auth": False}
    async with connect(board, client_version=name, **only_none) as line:
        await sees(line, b"Handle:")


@pytest.mark.parametrize("name", ["AsyncSSH_2", "PuTTY_Release_0.78", "libssh2_1.11", "Go"])
async def test_a_client_that_opens_with_none_still_goes_straight_in_by_its_key(board, name):
    await board.call("Ann")
    ann, key = await board.hall.players.accounts.find("Ann"), asyncssh.generate_private_key(ED25519)
    await board.db.write(players.link_ssh_key, ann, fingerprint(key.public_data))
    async with connect(board, client_version=name, client_keys=[key]) as line:
        await sees(line, b"Lobby")


async def test_cbc_is_offered_only_while_old_ciphers_is_on(server):
    server.config.write_text("[ssh]\nenabled = true\nport = 0")
    server.ways = 2
    await server.start()
    only_cbc = ssh_command(server.ports["ssh"], "-oLogLevel=INFO", "-c", "aes128-cbc")
    assert "no matching cipher" in (await finished(only_cbc)).stderr

    server.config.write_text("[ssh]\nenabled = true\nport = 0\nold_ciphers = true")
    assert (await server.run("admin", "reload")).returncode == 0
    for cipher in ("aes128-cbc", "aes256-cbc", "3des-cbc", "aes128-ctr"):
        await call_by_ssh(server, "-c", cipher).see("Handle:")

    server.config.write_text("[ssh]\nenabled = true\nport = 0")
    assert (await server.run("admin", "reload")).returncode == 0
    assert "no matching cipher" in (await finished(only_cbc)).stderr
