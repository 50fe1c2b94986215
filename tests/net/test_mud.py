"""MUD clients are recognised, and negotiated with as they expect."""

import time

import pytest

from doorserver.net import mud
from tests.harness.player import PASSWORD
from tests.harness.profiles import Bridge, WindowsTelnet
from tests.harness.telnet import IAC, SB, WILL, WONT
from tests.harness.typist import MudCaller, TinyFugue

HIDE, SHOW = IAC + WILL + b"\x01", IAC + WONT + b"\x01"


def is_hiding(caller):
    return [it for it in caller.commands if it in (HIDE, SHOW)][-1] == HIDE


@pytest.mark.parametrize(
    ("types", "colour", "name"),
    [
        (("Mudlet", "ANSI-TRUECOLOR", "MTTS 2349"), True, "Zoë"),
        (("TINTIN++", "xterm", "MTTS 271"), True, "Zoë"),
        (("xterm", "xterm", "MTTS 1"), True, "Zoe"),
        (("SOMETHING NEW", "DUMB", "MTTS 4"), False, "Zoë"),
        (("Blightmud", "XTERM", "MTTS 69"), False, "Zoë"),  # with a screen reader
        (("BlowTorch",), False, "Zoe"),
        (("TINYFUGUE", "ANSI-ATTR", "ANSI"), False, "Zoe"),
    ],
)
async def test_a_mud_client_has_lines_and_colour_if_it_asks(board, types, colour, name):
    zoe = await board.dial(MudCaller, types=types)
    await zoe.log_in("Zoë")
    assert "\ufeff" not in zoe.raw.decode()
    start = len(zoe.raw)
    assert f"Lobby. {name}." in await zoe.say("again")
    assert (b"\x1b[" in zoe.raw[start:]) == colour


async def test_typing_is_hidden_only_at_a_password_and_each_prompt_is_marked(board):
    ann = await board.dial(MudCaller)
    await ann.hear("Handle: ")
    assert not is_hiding(ann)
    for line, prompt, hidden in (
        ("Ann", "New password: ", True),
        (PASSWORD, "Again: ", True),
        (PASSWORD, "> ", False),
        ("talk", "Say: ", False),
    ):
        go_aheads = ann.go_aheads
        await ann.say(line, prompt)
        assert (is_hiding(ann), ann.go_aheads) == (hidden, go_aheads + 1)
    assert [it for it in ann.commands if it in (HIDE, SHOW)] == [HIDE, SHOW, HIDE, SHOW]


class Mudlet(MudCaller):
    """From the fifth change of ECHO with no rest between them, it never masks again."""

    window = 5
    masks, changes, changed_at = False, 0, 0

    def answer(self, command):
        if command in (HIDE, SHOW) and self.changes < 5:
            rested = time.monotonic() - self.changed_at >= self.window
            self.changes, self.changed_at = 1 if rested else self.changes + 1, time.monotonic()
            self.masks = command == HIDE and self.changes < 5
        return super().answer(command)


async def test_mudlet_masks_the_password_however_often_the_handle_is_mistyped(board):
    await board.call("Ann")
    ann = await board.dial(Mudlet)
    await ann.hear("Handle: ")
    for slip in ("Anm", "Amn", "An"):
        await ann.say(slip, "New password: ")
        assert ann.masks
        await ann.say("", "Handle: ")
    await ann.say("Ann", "Password: ")
    assert ann.masks
    await ann.say(PASSWORD, "(?s)Lobby.*> ")
    assert not ann.masks


async def test_mudlet_is_not_asked_for_a_password_until_it_can_mask_it(board, monkeypatch):
    monkeypatch.setattr(Mudlet, "window", 1.5)
    monkeypatch.setattr(mud, "ECHO_REST_SECONDS", 2)
    ann = await board.call("Ann", kind=Mudlet)
    await ann.say("options")
    await ann.say("password", "Old password: ")
    assert ann.masks


async def test_tinyfugue_prints_nothing_of_the_probe(board):
    ann = await board.dial(TinyFugue)
    await ann.see("Handle:")
    assert b"o;?" not in ann.raw and "Yacht-Zee! If the next" in ann.text


async def test_a_charset_chosen_for_a_screen_does_not_follow_into_a_mud_client(board):
    ann = await board.call("Ann")
    await ann.ask("O\rS", "UTF-8")
    await ann.ask("QQ\rY", "Thanks")
    assert "Nobody else is on." in await (await board.call("Ann", kind=MudCaller)).say("again")


@pytest.mark.parametrize("kind", [WindowsTelnet, Bridge])
async def test_an_ansi_terminal_is_asked_its_type_once_at_most(board, kind):
    ann = await board.call("Ann", kind=kind)
    assert sum(it.startswith(IAC + SB) for it in ann.commands) <= 1
