"""The pictures on the way in and on the way out."""

from doorserver.pages.pictures import Passage, PictureBody
from doorserver.render.document.bodies import LOGO
from doorserver.render.document.nodes import el
from doorserver.render.document.parts import Sections, name

_SUNSET = el("img.logo", src="static/sunset.svg", alt="A yacht sails into the sunset.")


def picture(body: PictureBody) -> Sections:
    image = LOGO if body.passage is Passage.ARRIVING else _SUNSET
    words = el("p.lead", name(body.greeting)), el("p.dim", name(body.board))
    return Sections((el("div.message", image, *words),))
