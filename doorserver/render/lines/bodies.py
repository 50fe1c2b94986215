"""What the simpler bodies say: the title, a form, a menu, seats, names and a message."""

from doorserver.pages.bodies import FormBody, MenuBody, MessageBody, NamesBody, SeatsBody, TitleBody
from doorserver.render.lines.said import Said, Script, listed, sentence
from doorserver.render.phrases import name_lists
from doorserver.term.pipes import coloured
from doorserver.term.style import LIGHT_CYAN
from doorserver.text import clean

_GREETING_BYTES = 200  # of the sysop's message; a longer one waits for the lobby
_UNWRAPPED = 10_000  # cells
_NAMES_READ = 8
_PROGRESS_STEPS = 4


def title(body: TitleBody) -> Script:
    named = "Yacht-Zee" in body.board
    yield Said(sentence(body.board if named else f"Yacht-Zee! at {body.board}"), LIGHT_CYAN)
    if len((motd := message_of_the_day(body.motd)).encode()) <= _GREETING_BYTES:
        yield Said(motd, once=True)
    for best in body.top.entries[:1]:
        yield Said(f"The best score is {best.score}, by {best.name}.", background=True)
    if count := body.overview.online_count:
        yield Said(f"Online: {count}.", background=True)


def message_of_the_day(motd: str) -> str:
    """Without its colours, or any rule or drawing between its words."""
    words = " ".join(it.text for it in coloured(motd, _UNWRAPPED)).split()
    return clean(" ".join(it for it in words if len(it) == 1 or any(map(str.isalnum, it))))


def form(body: FormBody) -> Script:
    for key, value in body.settings:
        yield Said(sentence(f"{key.shown} {key.label}: {value}"))
    yield Said("Type a setting's key to change it." + (" help explains." if body.about else ""))


def about_form(body: FormBody) -> list[str]:
    return [f"{term}: {meaning}" if term else meaning for term, meaning in body.about]


def menu(body: MenuBody) -> Script:
    for term, meaning in body.facts:
        yield Said(sentence(f"{term}: {meaning}"), verbatim=True)
    yield Said(sentence(listed(f"{key.shown} {key.label}" for key, _ in body.choices)))


def about_menu(body: MenuBody) -> list[str]:
    return [sentence(f"{key.shown} {key.label}: {text}") for key, text in body.choices]


def seats(body: SeatsBody) -> Script:
    yield Said(sentence(body.heading))
    for label, text, _ in body.places:
        yield Said(sentence(f"{label}: {text}"))
    options = listed(f"{key.shown} {key.label}" for key, _ in body.options)
    yield Said(sentence(f"{body.advice}: {options}" if options else body.advice))
    yield from body.talk


def names(body: NamesBody) -> Script:
    for heading, players in name_lists(body).items():
        if players:
            more = ", and others" if len(players) > _NAMES_READ else ""
            yield Said(f"{heading}: {listed(players[:_NAMES_READ])}{more}.")


def message(body: MessageBody) -> Script:
    for text in (body.lead, body.sample, *body.details):
        yield Said(text)
    if body.progress is not None:
        yield Said(f"{body.progress:.0%} done.", topic=int(body.progress * _PROGRESS_STEPS))
