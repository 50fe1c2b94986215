"""The browser's own controls: a prompt's field, the login form, and selects and switches."""

from collections.abc import Sequence
from functools import partial

from doorserver.pages.actions import BACK, CONFIRM, Answer, LoginField
from doorserver.pages.blocks import Option
from doorserver.pages.page import Prompt
from doorserver.render.document import parts
from doorserver.render.document.elements import Child, Node, el

_LONGEST = 200  # characters that a field of the login takes; the server refuses what is too long
_answer = partial(el, type="button", data_answers="")
_exact = partial(el, "input", autocapitalize="none", autocorrect="off", spellcheck=False)
_switch = partial(el, "input", type="checkbox", role="switch")


def prompt(asked: Prompt) -> Node:
    return _login(asked) if asked.field else _one_field(asked)


def _one_field(asked: Prompt) -> Node:
    """A prompt's form. Only talk is corrected as it is typed, as a name must arrive as spelt."""
    field = (partial(el, "input") if asked.prose else _exact)(
        id="answer",
        type="password" if asked.secret else "text",
        maxlength=asked.limit,
        autocomplete=_kind_of_password(asked) if asked.secret else "off",
        enterkeyhint="send" if asked.prose else "go",
        data_typed=None if asked.secret else asked.text,
    )
    done = _answer("button.primary", "Send" if asked.prose else "OK", tap=CONFIRM)
    label = el("label", asked.label, for_="answer")
    return el("form.prompt", label, field, done, _way_out(asked), key="prompt", part="prompt")


def _login(asked: Prompt) -> Node:
    """The login. It stays the same form through every prompt, as a password manager needs."""

    def field(which: LoginField, label: str) -> Node:
        name, is_handle = which.name.lower(), which is LoginField.HANDLE
        typed = _exact(
            id=name,
            name=name,
            type="text" if is_handle else "password",
            autocomplete="username" if is_handle else _kind_of_password(asked),
            maxlength=_LONGEST,
            required="" if is_handle else None,
            value=(asked.handle or asked.text) if is_handle else None,
            data_asked="" if which is asked.field else None,
        )
        return el("p.entry", el("label", label, for_=name), typed, key=name)

    return el(
        "form.login",
        field(LoginField.HANDLE, "Handle:"),
        field(LoginField.PASSWORD, "New password:" if asked.is_new else "Password:"),
        field(LoginField.AGAIN, "Again:") if asked.is_new else None,
        el("label.keep", el("input", type="checkbox", name="keep"), "Keep me logged in"),
        el("button.primary", "Sign up" if asked.is_new else "Log in", data_does="submit"),
        _way_out(asked),
        method="post",
        key="login",
        part="prompt",
    )


def _way_out(asked: Prompt) -> Node:
    if asked.skip:
        return _answer("button.skip", asked.skip, tap=Answer(""))
    return _answer("button", "Cancel", tap=BACK)


def _kind_of_password(asked: Prompt) -> str:
    return "new-password" if asked.is_new else "current-password"


def settings(options: Sequence[Option]) -> Node:
    return el("ul.settings", *map(_setting, options))


def _setting(option: Option) -> Node:
    key, now, values, is_switch = option
    if is_switch:
        control = _switch(tap=key.action, checked="" if now == values[0] else None)
    else:
        choices = (el("option", value, selected="" if value == now else None) for value in values)
        control = el("select", *choices, tap=key.action)
    return _row(el("span", parts.label_of(key), data_key=parts.letter(key)), control)


def _row(label: Child, control: Node) -> Node:
    return el("li", el("label", label, control))


OF_THE_DEVICE = parts.section(
    "On this device",
    el(
        "ul.settings",
        _row(el("span", "Sounds of the dice"), _switch(data_device="sound")),
        _row(el("span", "Notify me when I am wanted"), _switch(data_device="notify")),
    ),
)
