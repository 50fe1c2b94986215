"""What waits for an answer: the line, a prompt, a question, a banner, or how to play."""

from doorserver.pages.actions import BACK, CONFIRM, OTHER_KEY, SEE_INVITATION, Answer
from doorserver.pages.page import Notices, Page, Prompt, Typing
from doorserver.pages.table import TableBody
from doorserver.render.document import parts
from doorserver.render.document.nodes import Node, el
from doorserver.render.document.touch import for_touch
from doorserver.render.phrases import AIM

_STEPS = (
    ("Roll", " the dice, up to three times."),
    ("Tap dice", " to hold them between rolls."),
    ("Tap a box", " to pick it, and then the Score button."),
)
_PAYS = "The lit numbers show what each box would pay. Help has the rules."


def prompt(it: Prompt) -> Node:
    """Only talk is corrected as it is typed. A handle must arrive as it was spelt."""
    field = el(
        "input",
        id="answer",
        type="password" if it.secret else "text",
        maxlength=it.limit,
        autocomplete="off",
        autocapitalize="sentences" if it.prose else "none",
        autocorrect="on" if it.prose else "off",
        spellcheck=it.prose,
        enterkeyhint="send" if it.prose else "go",
        data_typed=None if it.secret else it.text,
    )
    other = el("button", "Cancel", tap=BACK, type="button")
    if it.skip:
        other = el("button.wide", it.skip, tap=Answer(""), type="button")
    done = el("button.primary", "Send" if it.prose else "OK", tap=CONFIRM, type="button")
    return el(
        "form.prompt", el("label", it.label, for_="answer"), field, done, other, part="prompt"
    )


def line(typing: Typing) -> Node:
    """For those who have a keyboard. Others see it only while it holds a refused remark."""
    text = el("bdi", typing.text) if typing.text else el("span.dim", typing.placeholder)
    label = el("b", typing.refusal or typing.label)
    return el("p.typing" if typing.text else "p.typing.idle", text, label, part="typing")


def banner(notices: Notices) -> Node | None:
    if notices.banner_invites:
        return el("button.banner", for_touch(notices.banner), tap=SEE_INVITATION)
    return parts.sentence("p.banner", notices.banner)


def dialog(page: Page) -> Node | None:
    if question := page.question:
        answers = (parts.button(key) for key in question.keys.bars[0])
        return _dialog(el("p", for_touch(question.text), id="asked"), el("div.keys", *answers))
    if isinstance(page.body, TableBody) and page.body.teaching:
        steps = (el("li", el("b", lead), rest) for lead, rest in _STEPS)
        return _dialog(
            el("h2", "How to play", id="asked"),
            *(el("p", AIM), el("ol", *steps), el("p", _PAYS)),
            el("div.keys", el("button.primary", "Got it", tap=OTHER_KEY)),
        )
    return None


def _dialog(*children: Node) -> Node:
    box = el("dialog", *children, open="", tabindex=-1, aria_modal=True, aria_labelledby="asked")
    return el("div.veil", box, part="dialog")
