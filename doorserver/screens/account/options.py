"""A caller's options, which stay with the account."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve

from doorserver.errors import Refused
from doorserver.model.cues import HOW_TO_GET_A_HANDLE, cue
from doorserver.model.players import AUTO, BOT_SPEEDS, CHARSET_CHOICES, Options
from doorserver.pages.actions import BACK, Action, Choose
from doorserver.pages.blocks import Blocks, Fact, Facts, OwnOptions, Paragraph, Tone
from doorserver.pages.keys import Key, Keys, key
from doorserver.pages.page import Page
from doorserver.pages.presses import ENTER, ESCAPE
from doorserver.screens.account.signing_on import PASSWORD, new_password
from doorserver.screens.starting.new_games import RULES_CHOICES
from doorserver.screens.widgets.asking import ask_text, is_sure
from doorserver.screens.widgets.form import YES_OR_NO, Form, Setting
from doorserver.session import Session

TRIAL_SECONDS = 10
_KEEP, _NEXT = key("Y", "keep it"), key("S", "try the next")
_TRIAL_KEYS = Keys.of(_KEEP, _NEXT, key("N", "put it back"))
_CONTROLS = {
    "modern": "The dice tumble briefly; any key stops them.",
    "quick": "No tumble.",
    "amiga": "They tumble until you stop them, and a click on a held die releases all."
    " Five alike and the last box are filled in for you.",
}
_CONTROL_NAMES = {name: name.title() for name in _CONTROLS}
_BOT_SPEEDS = {speed: speed for speed in BOT_SPEEDS}
_FIRST_ROLLS = {False: "you make it", True: "made for you"}
_HOT_KEYS = {False: "off", True: "on: no Enter, T talks"}
_LINES = {False: "only if need be", True: "always"}
_DICE = {False: "as they fall, held by place", True: "sorted, held by face"}
_ABOUT = Facts(tuple(Fact(name.title(), about) for name, about in _CONTROLS.items()), True)
_PASSWORD = key("P", "password")
_LINK = key("K", "link this SSH key")
_UNLINK = key("U", "unlink SSH keys")
_DONE = key("Q", "back", BACK, also=[ESCAPE, ENTER])


def settings_of(now: Options) -> dict[str, Setting[Any]]:
    """Every setting, by the name of the option that it sets."""
    return {
        "charset": Setting("S", "Charset", {AUTO: "automatic"} | CHARSET_CHOICES, now.charset),
        "c128": Setting("W", "Width", {False: "40 columns", True: "80, as on a C128"}, now.c128),
        "lines": Setting("N", "Lines, for speech", _LINES, now.lines),
        "colour": Setting("L", "Colour", YES_OR_NO, now.colour),
        "mouse": Setting("M", "Mouse", YES_OR_NO, now.mouse),
        "bell": Setting("B", "Bell", YES_OR_NO, now.bell),
        "controls": Setting("C", "Controls", _CONTROL_NAMES, now.controls),
        "hot_keys": Setting("H", "Hot keys", _HOT_KEYS, now.hot_keys),
        "first_roll": Setting("F", "First roll", _FIRST_ROLLS, now.first_roll),
        "by_face": Setting("D", "Dice", _DICE, now.by_face),
        "bot_speed": Setting("T", "Bots' speed", _BOT_SPEEDS, now.bot_speed),
        "rules": Setting("R", "Default rules", {"": "the board's own"} | RULES_CHOICES, now.rules),
    }


async def options(session: Session) -> None:
    accounts, me = session.hall.players.accounts, session.player.id
    settings = settings_of(session.player.options)
    if session.display.is_browser:
        del settings["charset"], settings["c128"], settings["lines"], settings["mouse"]
    elif session.display.charset in CHARSET_CHOICES:
        del settings["c128"]
    else:  # a Commodore
        del settings["charset"], settings["mouse"]
    form = Form("Options", list(settings.values()), await _keys(session), [_ABOUT], body=OwnOptions)
    if session.player.guest:
        form.note = f"A guest's options go when they quit. {HOW_TO_GET_A_HANDLE}"

    def switched_by_key() -> bool:
        return "lines" in settings and settings["lines"].value is not session.player.options.lines

    while (action := await form.ask(session, switched_by_key)) != BACK:
        try:
            match action:
                case None:
                    for name, setting in settings.items():
                        setting.value = getattr(session.player.options, name)
                case Choose(place):
                    saw_no_title = session.call.identity or session.call.ssh_key
                    if form.settings[place] is settings.get("charset") and saw_no_title:
                        form.note = await _try_charset(session, settings["charset"])
                    await _keep(session, settings)
                case _PASSWORD.action:
                    form.note = await _change_password(session, form)
                    form.keys = await _keys(session)
                case _LINK.action:
                    await accounts.link_ssh_key(session.player, session.call.ssh_key)
                    form.keys = await _keys(session)
                    form.note = "This key now lets you straight in."
                case _UNLINK.action:
                    await accounts.unlink_ssh_keys(me)
                    form.keys = await _keys(session)
                    form.note = "No key lets you in now."
        except Refused as refusal:
            form.note = str(refusal)


async def _keep(session: Session, settings: Mapping[str, Setting[Any]]) -> None:
    values = {name: setting.value for name, setting in settings.items()}
    chosen = evolve(session.player.options, **values)
    if chosen != session.player.options:
        session.display.prefer(chosen)
        await session.hall.players.accounts.set_options(session.caller, chosen)


async def _keys(session: Session) -> tuple[Key, ...]:
    player, ssh_key = session.player, session.call.ssh_key
    linked = await session.hall.players.accounts.ssh_keys(player.id)
    offered = {
        _PASSWORD: player.password,
        _LINK: ssh_key and ssh_key not in linked and not player.guest,
        _UNLINK: linked,
    }
    return *(entry for entry, works in offered.items() if works), _DONE


async def _change_password(session: Session, form: Form) -> str:
    accounts = session.hall.players.accounts
    old = await ask_text(session, form.page, PASSWORD._replace(label="Old password:"))
    if not old:
        return ""
    if not await accounts.proves(session.player, old, session.call.address):
        return "Wrong password."
    if not (password := await new_password(session, form.page)):
        return ""
    await accounts.change_password(session.caller, password)
    if await accounts.ssh_keys(session.player.id):
        question = "Password changed. Your SSH keys still let you in. Unlink them?"
        if await is_sure(session, form.page, question):
            await accounts.unlink_ssh_keys(session.player.id)
            return "Your password has been changed, and no key lets you in now."
    return "Your password has been changed."


async def _try_charset(session: Session, setting: Setting[str]) -> str:
    """Try out a charset, and put it back unless it is readable or confirmed. Returns a note."""
    display, options = session.display, session.player.options
    while not display.can_show(setting.value):
        display.prefer(evolve(options, charset=setting.value))
        try:
            action = await _ask_if_readable(session, CHARSET_CHOICES[setting.value])
        finally:  # an invitation may take the caller straight to a table
            display.prefer(options)
        match action:
            case _KEEP.action if session.call.identity:
                return "It lasts for this call. Your board decides at the next."
            case _KEEP.action:
                return ""
            case _NEXT.action:
                setting.change()
            case _:
                setting.value = options.charset
                return "The charset is as it was."
    return ""


async def _ask_if_readable(session: Session, charset: str) -> Action | None:
    """Show a sample for a while. The rest is ASCII, which can be read whatever has gone wrong."""
    blocks = (
        Paragraph(f"This is {charset}. Are these four blocks, a line and a word?", Tone.LEAD),
        Paragraph("░ ▒ ▓ █   ─────   café", Tone.SAMPLE),
        Paragraph(f"If they are, {cue('press Y to ')}keep it."),
        Paragraph(f"If not, wait {TRIAL_SECONDS} seconds and it will be as it was."),
    )
    with suppress(TimeoutError):
        async with asyncio.timeout(TRIAL_SECONDS):
            return await session.ask(lambda: Page("Charset", Blocks(blocks), _TRIAL_KEYS))
    return None
