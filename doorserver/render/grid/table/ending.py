"""What stands beside a finished card: the verdict and its scene, the standings and the seed."""

from doorserver.pages.table import GameOver
from doorserver.render.art import banner
from doorserver.render.art.endings import scene
from doorserver.render.grid.parts import top_rows_within
from doorserver.render.grid.table import side
from doorserver.render.grid.table.dice import SIDE_WIDTH, SIDE_X
from doorserver.render.grid.table.seal import SEAL_ROW, seed_pane
from doorserver.term.frame import Pane
from doorserver.term.look import Look
from doorserver.text import wrap

_LARGE_UP_TO = 2  # players, beyond whom the standings need the rows
_LEAST_TALK = 3  # rows, with its heading


def ending_panes(ending: GameOver, note: str, look: Look) -> list[Pane]:
    """The high scores give way, as the score sheet that follows has them too."""
    large = len(ending.standings) <= _LARGE_UP_TO
    picture = scene(ending.finale, look, large) if ending.finale else ()
    verdict_row = 1 + len(picture)
    standings_row = verdict_row + banner.HEIGHT
    top_row = standings_row + len(ending.standings)
    talk_rows = max(_LEAST_TALK, 2 + len(wrap(note, SIDE_WIDTH)))
    top = top_rows_within(ending.top, SIDE_WIDTH, SEAL_ROW - talk_rows - top_row)
    return [
        Pane(SIDE_X, 1, picture),
        side.cheer(verdict_row, ending.verdict.value, banner.colours_of(ending.verdict), look),
        side.standings(standings_row, ending.standings),
        side.block(top_row, top),
        side.talk(top_row + len(top), SEAL_ROW, "talk", ending.talk, note),
        seed_pane(ending.seed),
    ]
