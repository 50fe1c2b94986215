"""Which rendering each layout has."""

from doorserver.render.document.rendering import DocumentRendering
from doorserver.render.grid.grid import Grid
from doorserver.render.lines.narrator import Narrator
from doorserver.render.narrow.narrow import Narrow
from doorserver.render.rendering import Rendering
from doorserver.term.look import Layout, Look


def rendering_for(look: Look) -> Rendering:
    match look.layout:
        case Layout.WIDE:
            return Grid(look)
        case Layout.NARROW:
            return Narrow(look)
        case Layout.LINES:
            return Narrator(look)
        case Layout.DOCUMENT:
            return DocumentRendering(look)
