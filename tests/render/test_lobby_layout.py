"""The lobby, however full: what it must show, and how many bytes that takes."""

import re
from itertools import product

import pytest

from doorserver.model.news import Remark
from doorserver.model.players import CP437
from doorserver.model.rows import Overview
from doorserver.model.ships_log import Logbook
from doorserver.pages.actions import Join, Open
from doorserver.pages.blocks import TopScores
from doorserver.pages.bodies import NUMBERED_GAMES, NUMBERED_TABLES, SHIPS_LOG, Headline, OwnGame
from doorserver.pages.page import Notices
from doorserver.render.display import rendering_for
from doorserver.screens.lobby import keys
from doorserver.term.caps import COMMODORE, TerminalCaps
from doorserver.term.painter import paint
from tests.render.drawing import drawn, text_of
from tests.render.samples import FOUR, SAMPLES

WIDE = TerminalCaps.of(CP437)
NAME = FOUR[0]
WINNERS = (
    "Annabel of the ~ won yesterday's game with 1284.",
    "Annabel of the ~ won September's Regatta, 120 points.",
)
MOTDS = ("", "|14Game night is |12Friday|14 at eight.", "|14Fair |11winds to all of you. " * 8)
NOTICES = Notices("59 min left", f"{NAME} challenges you to a live game. Press Tab.")


def lobby(motd, games, tables, news, remarks, scores, callers):
    page = SAMPLES["lobby"][0]
    waiting, entry = page.body.overview.tables[0], page.body.top.entries[0]
    entries = tuple(entry._replace(rank=rank + 1) for rank in range(scores))
    wall = (Remark("ahoy there, " * 3 + "and bye", "Al", 1),) * remarks
    body = page.body._replace(
        motd=motd,
        overview=Overview((waiting,) * tables, tables, ((NAME, "playing"),) * callers, callers, ()),
        games=(OwnGame("against Annabel of the ~, by post", "your turn", "c"),) * games,
        news=tuple(
            Headline(f"{NAME} beat you by post #{it}.", item=it) for it in range(1, news + 1)
        ),
        wall=wall,
        top=TopScores(entries, max(5, scores), "yachtzee"),
        log=Logbook(WINNERS, ("Annabel of the ~ beat Annabeth [HBR], 231 to 198.",) * 12),
    )
    note = "There is no score sheet to open. G lists your past games."
    return page._replace(body=body, tells=tuple(range(1, news + 1)), note=note)


@pytest.fixture(scope="module")
def lobbies():
    sizes = (MOTDS, (0, 1, 5), (0, 1, 3, 6), (0, 1, 8), (0, 30), (0, 5, 10), (1, 12))
    return [lobby(*it) for it in product(*sizes)]


def test_no_lobby_takes_over_3000_bytes_in_cp437_even_with_the_sysops_key(lobbies):
    lobbies = [it._replace(keys=keys.of_caller(sysop=True)) for it in lobbies]
    sizes = [len(paint(None, rendering_for(WIDE).draw(it, NOTICES), WIDE)) for it in lobbies]
    print(f"cp437: a lobby costs {min(sizes)} to {max(sizes)} bytes")
    assert max(sizes) <= 3000


def test_no_lobby_takes_a_commodore_over_1200_bytes(lobbies):
    caps = COMMODORE
    frames = (drawn(it, caps) for it in lobbies[::7])
    sizes = [len(paint(None, it, caps)) for it in frames]
    print(f"petscii: a lobby costs {min(sizes)} to {max(sizes)} bytes")
    assert max(sizes) <= 1200


def test_every_wide_lobby_has_its_numbers_its_menu_and_unless_crowded_its_winners(lobbies):
    for page in lobbies:
        body, frame = page.body, drawn(page, WIDE)
        numbered = len(body.games[:NUMBERED_GAMES] + body.overview.tables[:NUMBERED_TABLES])
        wanted = {*map(Open, range(numbered)), *(it.key.action for it in body.menu)}
        assert wanted <= {frame.action_at(it.x, it.y) for it in frame.regions}
        sides = [it.cells[:52] for it in frame.box.lines] + [
            it.cells[52:] for it in frame.box.lines
        ]
        words = " ".join(" ".join(sides).split())
        assert all(it in words for it in ("Top ", "Online: ", "Talk")), words
        if numbered <= 4 and len(body.news) <= 1 and len(body.motd) < 80:
            assert all(it in words for it in WINNERS), words


@pytest.mark.parametrize("caps", [WIDE, WIDE.within(40, 22)], ids=["wide", "narrow"])
def test_news_is_told_only_if_it_is_shown(lobbies, caps):
    for page in lobbies[::5]:
        shown = tuple(map(int, re.findall(r"#(\d)", text_of(page, caps))))
        assert rendering_for(caps).news_shown(page, Notices()) == shown


@pytest.mark.parametrize("caps", [WIDE.within(40, 22), COMMODORE], ids=str)
@pytest.mark.parametrize("winners", [WINNERS, ()])
def test_a_narrow_lobby_gives_up_its_high_scores_before_its_log(caps, winners):
    seen = set()
    for games, tables, news in product(range(3), range(4), range(3)):
        page = lobby("", games, tables, news, 0, 5, 1)
        body = page.body._replace(log=page.body.log._replace(winners=winners))
        page = page._replace(body=body)
        has_log = SHIPS_LOG in {it.action for it in drawn(page, caps).regions}
        seen.add((has_log, text_of(page, caps).count(" 323") > 1))  # one fills two spare rows
    assert (True, False) in seen
    assert (False, True) not in seen


@pytest.mark.parametrize("caps", [WIDE, WIDE.within(40, 24), COMMODORE], ids=str)
def test_an_empty_board_has_the_harbour_and_no_empty_places(caps):
    text = text_of(SAMPLES["lobby-empty"][0], caps)
    assert all(it in text for it in ("█", "Ship's log", "No scores yet", "not played today"))
    assert not re.search(r"\d -", text)


@pytest.mark.parametrize("caps", [WIDE, WIDE._replace(colour=False), WIDE.within(40, 24)], ids=str)
def test_each_caller_has_a_boat(caps):
    page = SAMPLES["lobby-empty"][0]
    overviews = (Overview((), 0, (), callers, ()) for callers in (1, 2, 3))
    pages = (page._replace(body=page.body._replace(overview=it)) for it in overviews)
    assert len({tuple(text_of(it, caps).splitlines()[1:5]) for it in pages}) == 3


@pytest.mark.parametrize("count", [NUMBERED_TABLES + 1, NUMBERED_TABLES + 2])
def test_a_tall_lobby_lists_the_tables_beyond_the_first_few(count):
    page = lobby("", 0, count, 0, 0, 5, 1)
    waiting = page.body.overview.tables[0]
    tables = tuple(waiting._replace(number=11 + place) for place in range(count))
    overview = Overview(tables, count, (), 1, ())
    frame = drawn(page._replace(body=page.body._replace(overview=overview)), WIDE.within(120, 44))
    wanted = {Join(str(table.number)) for table in tables[NUMBERED_TABLES:]}
    assert wanted <= {region.action for region in frame.regions}
