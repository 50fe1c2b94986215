"""The simpler bodies: the title, a form, a menu, a table that is filling, names, and a message."""

from collections.abc import Sequence

from doorserver.pages.actions import Answer
from doorserver.pages.bodies import (
    FormBody,
    MenuBody,
    MessageBody,
    NamesBody,
    Option,
    SeatsBody,
    TitleBody,
)
from doorserver.render.document import art, parts
from doorserver.render.document.nodes import Child, Node, el
from doorserver.render.document.parts import Sections, name, section
from doorserver.render.document.touch import label_of
from doorserver.render.phrases import name_lists

LOGO = el("img.logo", src="static/logo.svg", alt="Yacht-Zee! Five dice, three rolls.")
_REMARKS = 4


def title(body: TitleBody, note: Child, prompt: Child) -> Sections:
    """The prompt is high up, where a phone's keyboard does not cover it."""
    welcome = el("div.welcome", el("h1", name(body.board), tabindex=-1), note, prompt)
    return Sections(
        (
            el("div.masthead", LOGO, welcome),
            parts.motd(body.motd),
            el("div.pair", parts.top_scores(body.top), parts.online(body.overview)),
            el("a.link", "All the high scores", href="scores"),
        )
    )


def form(body: FormBody) -> Sections:
    about = [
        el("p.dim", el("b", f"{term}: ") if term else None, meaning) for term, meaning in body.about
    ]
    if body.portraits:
        bots = zip(map(art.portrait, body.portraits), about, strict=True)
        about = [el("ul.bots", *(el("li", *it) for it in bots))]
    advice = el("p.dim", "Tap a setting to change it.")
    return Sections((advice, _options(body.settings, "settings"), *about))


def menu(body: MenuBody) -> Sections:
    facts = [el("p", el("span.dim", f"{term}: "), name(text)) for term, text in body.facts]
    about = el("div", *facts) if facts else None
    return Sections((about, _options(body.choices, "described")))


def seats(body: SeatsBody) -> Sections:
    places = (
        el("li.taken" if taken else "li", el("span.dim", label), name(text))
        for label, text, taken in body.places
    )
    advice = parts.sentence("p.dim", body.advice)
    if body.options:
        options = _options(body.options, "described", body.portraits)
        advice = section(body.advice, options, part="options")
    said = map(parts.remark, body.talk[-_REMARKS:])
    talk = section("In the lobby", *said, part="talk") if body.talk else None
    return Sections((section(body.heading, el("ol.seats", *places)), talk, advice))


def names(body: NamesBody) -> Sections:
    lists = []
    for heading, listed in name_lists(body).items():
        buttons = [el("li", el("button", name(it), tap=Answer(it)), key=it) for it in listed]
        nobody = el("p.dim", "Nobody.")
        lists.append(section(heading, el("ul.choices", *buttons) if buttons else nobody))
    return Sections((el("div.pair", *lists),))


def message(body: MessageBody) -> Sections:
    lines = [el("p.lead", body.lead), parts.sentence("p.sample", body.sample)]
    lines += (el("p.dim", text) for text in body.details)
    if body.progress is not None:
        done = round(body.progress * 100)
        lines.append(el("progress", max=100, value=done, aria_label="Progress"))
    return Sections((el("div.message", *lines),))


def _options(options: Sequence[Option], kind: str, portraits: Sequence[str] = ()) -> Node:
    buttons = (
        el(
            "button",
            art.portrait(portraits[place]) if portraits else None,
            *(el("span", label_of(key)), " ", el("b", text)),
            tap=key.action,
            data_key=parts.letter(key),
        )
        for place, (key, text) in enumerate(options)
    )
    return el(f"ul.choices.{kind}", *(el("li", it) for it in buttons))
