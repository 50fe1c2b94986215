"""A caller's options, which stay with the account."""

from typing import Any

from attrs import evolve

from doorserver.errors import Refused
from doorserver.model.players import Options
from doorserver.screens.charset_trial import try_charset
from doorserver.screens.login import new_password, password_prompt
from doorserver.screens.starting import RULES_CHOICES
from doorserver.screens.widgets.form import YES_OR_NO, Form, Setting
from doorserver.screens.widgets.keybar import LEAVE, Key
from doorserver.screens.widgets.prompt import ask
from doorserver.session import Session
from doorserver.store import players
from doorserver.term.charset import AUTO, CHOICES
from doorserver.term.keys import ENTER
from doorserver.term.style import GREY, WHITE

_CONTROLS = {
    "modern": "The dice tumble briefly; any key stops them, and still counts.",
    "quick": "No tumble.",
    "amiga": "They tumble until you stop them, and a click on a held die",
}
_ABOUT = [
    *((WHITE, f"{name.title():8}", GREY, about) for name, about in _CONTROLS.items()),
    (GREY, "        releases all. Five alike and the last box are filled in for you."),
]
_PASSWORD, _LINK, _UNLINK = (
    Key("P", "password"),
    Key("K", "link this SSH key"),
    Key("U", "unlink SSH keys"),
)


def settings_of(now: Options) -> dict[str, Setting[Any]]:
    """By the name of the option that each one sets."""
    return {
        "charset": Setting("S", "Charset", {AUTO: "found at each call"} | CHOICES, now.charset),
        "colour": Setting("L", "Colour", YES_OR_NO, now.colour),
        "mouse": Setting("M", "Mouse", YES_OR_NO, now.mouse),
        "bell": Setting("B", "Bell", YES_OR_NO, now.bell),
        "controls": Setting("C", "Controls", {it: it.title() for it in _CONTROLS}, now.controls),
        "rules": Setting("R", "Default rules", {"": "the board's own"} | RULES_CHOICES, now.rules),
    }


async def options(session: Session) -> None:
    settings = settings_of(session.player.options)
    form = Form("Options", list(settings.values()), await _keys(session), _ABOUT)
    if session.player.guest:
        form.note = "A guest's options last for this call."
    while (key := await form.key(session)) not in (*LEAVE, ENTER):
        if key == settings["charset"].key and (session.call.voucher or session.call.ssh_key):
            form.note = await try_charset(session, settings["charset"])
        chosen = evolve(session.player.options, **{name: it.value for name, it in settings.items()})
        try:
            if chosen != session.player.options:
                session.terminal.prefer(chosen.charset, chosen.colour, chosen.mouse)
                await session.hall.set_options(session.caller, chosen)
            elif key == _PASSWORD.shown and _PASSWORD in form.keys:
                form.note = await _change_password(session, form)
            elif key == _LINK.shown and _LINK in form.keys:
                await session.hall.db.write(
                    players.link_ssh_key, session.player.id, session.call.ssh_key
                )
                form.note, form.keys = "This key now lets you straight in.", await _keys(session)
            elif key == _UNLINK.shown and _UNLINK in form.keys:
                await session.hall.db.write(players.unlink_ssh_keys, session.player.id)
                form.note, form.keys = "No key lets you in now.", await _keys(session)
        except Refused as refusal:
            form.note = str(refusal)


async def _keys(session: Session) -> tuple[Key, ...]:
    player, key = session.player, session.call.ssh_key
    linked = await session.hall.db.read(players.ssh_keys, player.id)
    offered = {
        _PASSWORD: player.password,
        _LINK: key and key not in linked and not player.guest,
        _UNLINK: linked,
        Key("Q", "back"): True,
    }
    return tuple(key for key, works in offered.items() if works)


async def _change_password(session: Session, form: Form) -> str:
    hall = session.hall
    old = await ask(session, form.view, password_prompt("Old password:", 23))
    current = await hall.db.read(players.by_id, session.player.id)
    if not old or not current:
        return ""
    if not await hall.accounts.proves(current, old, session.call.address):
        return "Wrong password."
    if not (password := await new_password(session, form.view, 23)):
        return ""
    await hall.accounts.set_password(current.id, password)
    return "Your password has been changed."
