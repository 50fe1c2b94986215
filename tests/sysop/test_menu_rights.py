"""Who has the sysop's menu, how far it reaches, and when it is lost."""

from functools import partial

import pytest
from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.admin import NotSysop
from doorserver.hall.admin.commands import COMMANDS, Right
from doorserver.model.players import BoardIdentity, Call, Player
from doorserver.model.sysops import SysopScope, scope_of
from doorserver.store.admin import set_granted
from tests.harness.bbs import HARBOUR, Node, RloginCaller, door
from tests.harness.hub import MemberBoard, invite
from tests.harness.player import ENTER

HOME, MEMBER = BoardIdentity("LOCAL", "Ann", "7"), BoardIdentity("HBR", "Ann", "7")
PLAIN = Player(1, "Ann", user="7")
GRANTED = evolve(PLAIN, sysop=True)
BY_ALIAS = evolve(GRANTED, realm="LOCAL", user=None)


async def from_the_harbour(board, alias):
    caller = await RloginCaller.dial(board, HARBOUR.secret, alias, "ansi")
    await caller.see("Lobby")
    return caller


@pytest.fixture
async def from_a_member(board, sysop, tmp_path, solved):
    """Sends a caller of HBR, which has moved from RLogin to the hub."""
    board.configure(hub={"enabled": True, "port": 0}, rlogin={"boards": ()})
    board.app.reread = lambda: board.config
    await board.app.reload()
    board.ports = {way: port for way, _, port in board.app.addresses()}
    member = await MemberBoard(tmp_path / "member", solved).join(await invite(board, "HBR"))

    async def send(alias="Bosun", user=7):
        await (caller := door(member, alias, user=user)).see("Lobby")
        return caller

    yield send
    member.hang_up_all()


async def has_the_key(caller):
    """Without it, a % is only talk."""
    await caller.see("Lobby", "Q quit")
    shown = "% Sysop" in caller.text
    await caller.ask("%", "Enter: Sysop" if shown else "Enter: say it")
    if shown:
        await caller.ask("\rW", "Everyone")
    await caller.ask("QQ" if shown else "\b", "Lobby", "type to talk")
    return shown


def session_of(board, name):
    session = next(it for it in board.app.gate.sessions if it.player.name == name)
    return board.hall.admin.session_of(session.caller, session.call)


@pytest.mark.parametrize(
    ("call", "player", "reach"),
    [
        (Call("telnet", "192.0.2.7"), PLAIN, None),
        (Call("telnet", "192.0.2.7"), GRANTED, SysopScope()),
        (Call("local", "", is_sysop=True), Player(1, "Guest 1", "guest"), SysopScope()),
        (Call("door", "", HOME), PLAIN, None),
        (Call("door", "", HOME), GRANTED, SysopScope()),
        (Call("door", "", HOME._replace(user=None)), GRANTED, None),
        (Call("door", "", HOME._replace(user=None)), BY_ALIAS, None),
        (Call("rlogin", "", MEMBER._replace(user=None)), evolve(BY_ALIAS, realm="HBR"), None),
        (Call("door", "", HOME, is_sysop=True), PLAIN, SysopScope()),
        (Call("door", "", HOME, is_sysop=True), evolve(GRANTED, banned=True), None),
        (Call("hub", "", MEMBER), PLAIN, None),
        (Call("hub", "", MEMBER), GRANTED, SysopScope("HBR")),
        (Call("hub", "", MEMBER, is_sysop=True), GRANTED, SysopScope("HBR")),
        (Call("hub", "", HOME, is_sysop=True), PLAIN, SysopScope("LOCAL")),
        (Call("hub", "", is_sysop=True), GRANTED, None),
    ],
)
def test_the_reach_follows_from_the_call_and_the_grant(call, player, reach):
    assert scope_of(call, player) == reach


async def test_a_grant_is_listed_and_kept_until_it_is_revoked(board, either):
    assert not await has_the_key(await board.call("Ann"))
    assert "Nobody" in await either("grant")
    assert "has the sysop's menu" in await either("grant", "ann")
    assert await either("grant") == "Ann\n"
    assert await has_the_key(await board.call("Ann"))
    assert not await has_the_key(await board.call(""))
    assert "no player" in await either("grant", "Guest 9", status=1)
    assert "Revoked" in await either("revoke", "Ann")
    assert "had no grant" in await either("revoke", "Ann")
    assert not await has_the_key(await board.call("Ann"))
    await either("ban", "Ann")
    assert "unban them first" in await either("grant", "Ann", status=1)


@pytest.mark.parametrize(
    ("keys", "shown", "next_key"),
    [("", "back up", ""), ("BBob\r", "Ban Bob?", "Y"), ("W", "Bob", "2"), ("L", "newest", "Q")],
)
async def test_a_revoke_takes_effect_in_an_open_menu(board, sysop, admin, keys, shown, next_key):
    await board.call("Bob")
    await sysop.ask(keys, shown)
    await admin("revoke", "Ann")
    await sysop.ask(next_key, "Lobby", "You no longer have the sysop's menu.")
    assert not await has_the_key(sysop)
    assert "Nobody" in await admin("ban")


@pytest.mark.parametrize("deed", ["ban", "delete"])
async def test_the_hall_does_nothing_for_a_sysop_who_is_banned_or_deleted(
    board, sysop, admin, deed
):
    desk = session_of(board, "Ann")
    await admin(deed, "Ann", "--yes")
    await sysop.goodbye()
    with pytest.raises(NotSysop):
        await desk.start(COMMANDS["say"], ["still here"])


async def test_a_drop_files_level_gives_the_menu_only_if_the_config_names_one(board):
    for least, expected in ((None, False), (51, False), (50, True)):
        board.configure(door={"sysop_level": least})
        await board.restart()
        assert await has_the_key(door(board)) is expected


async def test_in_local_mode_a_guest_has_the_menu_and_their_new_handle_has_no_grant(board, caplog):
    caplog.set_level("INFO")
    bob = await board.call("Bob")
    board.callers.append(local := Node(charset="utf-8"))
    await local.start("play", "--data", board.data, env={"TERM": "xterm"}).log_in("")
    await local.open("%\rW", "Guest 1", "Bob")
    await local.ask("QKBob" + ENTER, "Hang up on Bob?")
    await local.ask("Y", "Hung up on Bob.")
    await bob.goodbye()
    assert "sysop 'Guest 1', by local: Hung up on Bob." in caplog.messages
    await local.ask("QA\rSkipper\rmainsail\rmainsail\r", "Welcome aboard")
    assert await has_the_key(local)
    assert not await has_the_key(await board.call("Skipper"))


async def test_a_grant_stays_with_a_renamed_player_and_passes_to_nobody(board, sysop, admin):
    await admin("rename", "Ann", "Annika")
    newcomer = await board.call("Cy")
    await admin("rename", "Cy", "Ann")
    assert await admin("grant") == "Annika\n"
    await admin("merge", "Annika", "Ann", "--yes")
    assert "Nobody" in await admin("grant") and not await has_the_key(newcomer)


async def test_a_newcomer_with_a_freed_alias_has_no_grant(board, admin):
    await board.start()
    salty = door(board, "Salty", user=7)
    await salty.see("Lobby")
    await admin("grant", "Salty")
    await salty.see("% Sysop")
    with_no_number = door(board, "Salty", user="")
    await salty.see("called in again elsewhere")
    assert not await has_the_key(with_no_number)
    assert not await has_the_key(door(board, "Salty", user=8))
    assert await has_the_key(door(board, "Salty", user=7))


async def test_no_grant_is_given_to_an_alias(board, sysop, admin):
    board.callers.append(local := Node(charset="utf-8"))
    await local.start("play", "--name", "Sysop", "--data", board.data).see("Lobby")
    await from_the_harbour(board, "Bosun")
    for name in ("Sysop", "Bosun [HBR]"):
        assert "known only by an alias" in await admin("grant", name, status=1)
    assert not await has_the_key(door(board, "sysop", user=777))


async def test_a_stored_grant_to_an_alias_passes_to_nobody(board, admin):
    await board.start()
    player = await board.hall.players.accounts.vouched(BoardIdentity("LOCAL", "Sysop"))
    await board.db.write(set_granted, player.id, True)
    assert "Nobody" in await admin("grant")
    for user in ("", 777, 777):
        assert not await has_the_key(door(board, "sysop", user=user))


@pytest.mark.parametrize("mending", [("retag", "HBR", "LOCAL"), ("forget-numbers", "HBR")])
async def test_a_grant_ends_when_its_board_comes_to_be_known_anew(from_a_member, admin, mending):
    bosun = await from_a_member()
    await admin("grant", "Bosun [HBR]")
    await bosun.ask("%\r", "For the callers of HBR")
    assert "must be granted again to: Bosun [HBR]." in await admin(*mending, "--yes")
    await bosun.see("You no longer have the sysop's menu.")
    assert await admin("grant") == "Ann\n"


async def test_another_boards_sysop_sees_kicks_and_bans_only_its_callers(
    board, from_a_member, admin
):
    await board.call("")
    bosun, rude = await from_a_member(), await from_a_member("Rude", "")
    assert "only kick and ban the callers of HBR" in await admin("grant", "Bosun [HBR]")
    await bosun.ask("%\r", "For the callers of HBR", "K   kick", "B   ban")
    start = len(bosun.raw)
    await bosun.ask("URMPSLTCW", "Rude [HBR]")
    await bosun.ask("2", "0 games")
    await bosun.ask("QFnn" + ENTER, "Nobody here is called nn.")
    await bosun.ask("guest 1" + ENTER, "Nobody here is called guest 1.")
    await bosun.ask("ann" + ENTER, "Nobody here is called ann.")
    await bosun.ask("rude" + ENTER + ENTER, "of HBR, known by alias")
    await bosun.ask("B", "Ban Rude [HBR]?")
    await bosun.ask("Y", "Banned Rude [HBR].")
    await rude.see("You are banned")
    for hidden in (b"Ann", b"Guest", b"127.0", b"unban", b"rename"):
        assert hidden not in bosun.raw[start:]


async def test_the_hall_itself_holds_another_boards_sysop_to_kicks_and_bans(
    board, from_a_member, admin
):
    await board.call("")
    for alias in ("Bosun", "Rude"):
        await from_a_member(alias)
    await admin("grant", "Bosun [HBR]")
    desk = session_of(board, "Bosun [HBR]")
    ann, guest, bosun, rude = (it.player for it in board.hall.online.values())
    kick, ban = (it for it in COMMANDS.values() if it.right is Right.BOARD)
    only_for_a_full_sysop = [
        partial(desk.scores, rude, 0, 9),
        partial(desk.wall, 0, 9),
        partial(desk.address_of, rude),
        partial(desk.banned_addresses, 0, 9),
        partial(desk.start, ban, ["192.0.2.7"]),
        *(
            partial(method, command, [rude, bosun][: len(command.arguments)])
            for method in (desk.ask, desk.start)
            for command in COMMANDS.values()
            if command not in (kick, ban)
        ),
    ]
    for deed in only_for_a_full_sysop:
        with pytest.raises(Refused, match="may only kick and ban"):
            await deed()
    for stranger in (ann, guest, evolve(ann, realm="HBR")):
        for deed in (
            desk.start(kick, [stranger]),
            desk.start(ban, [stranger]),
            desk.dossier(stranger),
        ):
            with pytest.raises(Refused, match="no longer here"):
                await deed
    assert len(board.hall.online) == 4 and "Nobody" in await admin("ban")
