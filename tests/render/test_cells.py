"""Every body of a page in cells, at every size, with nothing that matters cut."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorserver.model.cues import Hands, worded
from doorserver.model.news import TALK_LIMIT, Remark
from doorserver.model.players import ASCII, CP437, PETSCII, UTF8
from doorserver.model.rows import Overview
from doorserver.pages.actions import ROLL, SEE_INVITATION, Answer, Hold, Open, Pick
from doorserver.pages.blocks import Blocks, Choices, Facts, Heading, Paragraph, Rows
from doorserver.pages.bodies import (
    NUMBERED_GAMES,
    NUMBERED_TABLES,
    ArtBody,
    Headline,
    LobbyBody,
    OwnGame,
)
from doorserver.pages.columns import Content
from doorserver.pages.page import Notices, Page, Prompt
from doorserver.pages.table import BOX_LETTERS, Play, TableBody
from doorserver.rules.rulesets import RULESETS
from doorserver.term.keys import Click
from doorserver.term.painter import paint
from doorserver.text import clean
from tests.harness.emulator import BbsEmulator
from tests.render.drawing import all_text_at, as_text, every_size, scrolled, text_at, window
from tests.render.goldens import check_golden
from tests.render.samples import FOUR, SAMPLES, TABLES, played, table
from tests.render.table_samples import HASH, SEED

FULLEST = ["title", "lobby", "table-fullest", "table-hint", "game-over-fullest", "review-fullest"]


def beside(page, **changes):
    return page._replace(body=page.body._replace(beside=page.body.beside._replace(**changes)))


def in_order(words, text):
    """Whether they are all there, although other columns may stand between their rows."""
    rest = iter(text.split())
    return all(word in rest for word in clean(worded(words, Hands.KEYS)).split())


@pytest.mark.parametrize(
    ("name", "size"),
    [(name, size) for name in SAMPLES for size in ((40, 24), (80, 24))]
    + [(name, size) for name in FULLEST for size in ((40, 22), (80, 23), (120, 40), (200, 50))],
    ids=str,
)
def test_each_sample_looks_as_it_is_known_to(name, size):
    check_golden("cells", f"{name}-{size[0]}x{size[1]}.txt", text_at(size, *SAMPLES[name]))


@pytest.mark.parametrize("name", ["title", "table", "game-over"])
def test_without_colour_or_blocks_the_art_is_outlined(name):
    text = text_at((40, 24), *SAMPLES[name], charset=ASCII, colour=False)
    check_golden("cells", f"{name}-outlined.txt", text)


def hidden_cells(box):
    """The text that some box puts beyond its right edge."""
    for part, (x, _, _, _) in zip(box.parts, box.places, strict=True):
        if x + part.width > box.width:
            yield from filter(None, (it.cells[box.width - x :].strip() for it in part.lines))
        yield from hidden_cells(part)


def overlaps(box):
    """Of the parts of any box that the painter takes to be side by side."""
    inked = [at for part, at in zip(box.parts, box.places, strict=True) if is_inked(part)]
    cells = [(x + i, y + j) for x, y, w, h in inked for i in range(w) for j in range(h)]
    is_sound = len(set(cells)) == len(cells) and all(
        x < box.width and y < box.height for x, y in cells
    )
    return not (box.layered or is_sound) or any(map(overlaps, box.parts))


def is_inked(box):
    return any(row.cells.strip() for row in box.lines)


def offered(page):
    """Every action that must have something to click."""
    body, bars = page.body, page.active_keys.bars if page.question or page.prompt else page.bars
    if page.question or not (page.prompt or isinstance(body, TableBody | LobbyBody)):
        yield from (key.action for bar in bars for key in bar)
    if page.question:
        return
    if isinstance(body, LobbyBody):
        yield from (key.action for key in (*page.keys.few, *(it.key for it in body.menu)))
        yield from map(Open, range(len(body.numbered)))
    elif isinstance(body, TableBody) and body.your_turn and not body.teaching:
        yield from (*map(Hold, range(5)), *map(Pick, range(len(body.cards.game.rules.boxes))))
    for block in body.every if isinstance(body, Blocks) else ():
        if isinstance(block, Choices):
            yield from (it.key.action for it in block.options)
        elif isinstance(block, Rows):
            yield from (row.action for row in block.rows)


def sentences(page, notices):
    """All that must be read whole."""
    if page.question:
        yield page.question.text
        return
    yield from (page.note, "" if page.note and page.prompt else page.status, notices.banner)
    for block in page.body.every if isinstance(page.body, Blocks) else ():
        if isinstance(block, Heading | Paragraph):
            yield block.text
        elif isinstance(block, Facts):
            yield from (fact.term for fact in block.facts)
        elif isinstance(block, Rows):
            figures = [at for at, it in enumerate(block.columns) if it.content is Content.NUMBER]
            yield from (str(row.cells[at]) for row in block.rows for at in figures)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=12)
@given(
    size=st.tuples(
        st.integers(40, 82) | st.integers(40, 220), st.integers(22, 26) | st.integers(22, 70)
    ),
    caps=st.sampled_from([(UTF8, True), (CP437, False), (ASCII, True), (PETSCII, True)]),
)
def test_at_any_size_nothing_is_cut_or_overlaps_or_is_out_of_reach(name, size, caps):
    page, notices = SAMPLES[name]
    frames = list(scrolled(window(size, *caps), page, notices))
    for frame in frames:
        (x, y), box = frame.corner, frame.box
        assert (x, y) == ((size[0] - 1 - box.width) // 2, (size[1] - box.height) // 2)
        assert min(x, y) >= 0
        assert not list(hidden_cells(box))
        assert not overlaps(box)
    clicks = {it.action_at(x, y) for it in frames for x, y, *_ in it.regions}
    assert {*offered(page)} - {None} <= clicks
    text = "".join(map(as_text, frames))
    assert [it for it in sentences(page, notices) if not in_order(it, text)] == []


@pytest.mark.parametrize("charset", [UTF8, CP437, ASCII])
def test_a_terminal_that_wraps_at_once_never_scrolls_from_page_to_page(charset):
    screen, rendering, old = BbsEmulator(print, charset, 40, 22), window((40, 22), charset), None
    for name, sample in SAMPLES.items():
        frame, fresh = rendering.draw(*sample), BbsEmulator(print, charset, 40, 22)
        screen.take(paint(old, frame, rendering.caps))
        fresh.take(paint(None, frame, rendering.caps))
        assert [screen.row(y) for y in range(22)] == [fresh.row(y) for y in range(22)], name
        old = frame
    assert screen.scrolls == 0


@every_size
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_every_box_of_every_player_is_there_with_the_dice(size, rules, seats):
    game = played(rules, seats, 7 * seats - 1, (6, 6, 5, 5, 6))
    frame = window(size).draw(table(FOUR[:seats], game), Notices())
    cells = {}
    for x, y, width, _, action in frame.box.regions(0, 0):
        cells[action] = cells.get(action, "") + frame.box.lines[y].cells[x : x + width]
    assert {Hold(slot) for slot in range(5)} <= cells.keys()
    for place, box in enumerate(rules.boxes):
        figures = [str(it.points[place]) for it in game.cards if it.points[place] is not None]
        if box.id in game.options:
            figures.append(f"({game.options[box.id]})")
        row = cells[Pick(place)]
        assert row.lstrip().startswith(BOX_LETTERS[place])
        assert re.findall(r"\(?\d+\)?(?![\ds])", row)[-len(figures) :] == figures or not figures
    assert all(re.search(rf"\b{it.total}\b", as_text(frame)) for it in game.cards)


@pytest.mark.parametrize("size", [(40, 24), (64, 22)])
def test_no_name_moves_the_fold_of_the_card(size):
    game = played(RULESETS["yatzy"], 4, 20)
    frames = (window(size).draw(table(it, game), Notices()) for it in (FOUR, tuple("ABCD")))
    assert len({line.cells.index("│") for frame in frames for line in frame.box.lines[1:11]}) == 1


def test_typing_at_a_prompt_does_not_send_its_label_again():
    rendering, (page, notices) = window((40, 24)), SAMPLES["table-talking"]
    longer = page._replace(prompt=page.prompt._replace(text=page.prompt.text + "!"))
    sent = paint(rendering.draw(page, notices), rendering.draw(longer, notices), rendering.caps)
    assert b"Say:" not in sent
    assert len(sent) < 40


def test_a_long_answer_keeps_its_end_and_the_cursor_in_view():
    page = SAMPLES["table"][0]._replace(prompt=Prompt("Say:", 200, text="漢" * 196 + " end"))
    frame = window((40, 22)).draw(page, Notices())
    x, y = frame.cursor
    assert frame.box.lines[y].cells[:x].endswith(" end")
    assert x < 39
    assert "(limit 200)" in frame.box.lines[y + 1].text


def test_a_password_is_marked_as_secret():
    assert window((40, 24)).draw(*SAMPLES["title-password"]).secret


@every_size
def test_the_hash_waits_behind_its_key_and_the_seed_is_shown_whole(size):
    assert HASH[:8] not in text_at(size, *SAMPLES["table-new"])
    assert SEED in all_text_at(size, *SAMPLES["game-over-fullest"])
    review = all_text_at(size, *SAMPLES["review-fullest"])
    assert SEED in review
    assert HASH[:32] in review
    assert HASH[-20:] in "".join(review.split())


@every_size
def test_all_of_the_longest_remark_can_be_scrolled_to_at_the_fullest_table(size):
    words = [f"w{number}" for number in range(TALK_LIMIT // 4)]
    page = beside(SAMPLES["table-fullest"][0], talk=(Remark(" ".join(words), FOUR[0], 1),))
    rendering = window(size)
    text = as_text(rendering.draw(page, Notices()))
    while to := rendering.scrolling(-1, page, Notices()):
        rendering.scroll(to)
        text += as_text(rendering.draw(page, Notices()))
    assert {"<Annabel", *words} <= {*text.split()}


@every_size
def test_a_hint_has_all_its_choices_at_the_fullest_table(size):
    hint = SAMPLES["table-hint"][0].body.beside.hint
    text = text_at(size, beside(SAMPLES["table-fullest"][0], hint=hint, talk=()))
    assert all(f"{it.expected:.1f}" in text for it in hint)
    assert "X takes it" in text


@every_size
def test_the_clock_is_shown_whatever_else_is(size):
    for name in TABLES:
        page, notices = SAMPLES[name]
        if isinstance(page.body.beside, Play) and not page.question:
            timed = page._replace(body=page.body._replace(clock=83))
            assert "1:23" in text_at(size, timed, notices), name


def crowded_lobby(games, tables):
    page = SAMPLES["lobby"][0]
    waiting = page.body.overview.tables[0]
    waiting = waiting._replace(terms=type(waiting.terms)(waiting.terms.mode, RULESETS["yachtzee"]))
    body = page.body._replace(
        games=(OwnGame(f"against {FOUR[0]}, by post", "your turn", "c"),) * games,
        overview=Overview((waiting,) * tables, tables, (), 0, ()),
        news=tuple(
            Headline(f"Item {it} is a longer one than a row has room for #{it}", item=it)
            for it in range(1, 9)
        ),
    )
    note = "There is no score sheet to open. G lists your past games."
    return page._replace(body=body, tells=tuple(range(1, 9)), note=note)


@every_size
def test_whatever_a_digit_opens_in_the_lobby_is_shown_with_its_terms(size):
    page = crowded_lobby(NUMBERED_GAMES + 1, NUMBERED_TABLES + 1)
    clicks = {it.action for it in window(size).draw(page, Notices()).regions}
    assert {Open(place) for place in range(NUMBERED_GAMES + NUMBERED_TABLES)} <= clicks
    text = text_at(size, page)
    assert text.count(page.body.overview.tables[0].terms.in_brief) >= NUMBERED_TABLES
    assert "Tables: 6, all under W" in text


@every_size
@pytest.mark.parametrize("count", [0, 1, 2, 4])
def test_news_is_told_only_if_it_is_on_the_screen_even_under_a_banner(size, count):
    page = crowded_lobby(count, count)
    text = text_at(size, page, invited := SAMPLES["lobby-invited"][1])
    assert window(size).news_shown(page, invited) == tuple(
        it for it in page.tells if f"#{it}" in text
    )


@pytest.mark.parametrize(
    ("name", "words", "action"),
    [
        ("title", "Play as a guest", Answer("")),
        ("table", "ROLL #2", ROLL),
        ("table", "Fives", Pick(4)),
        ("table", "Lg. straight", Pick(10)),
        ("table", "held", Hold(0)),
        ("table-question", "forfeits", None),
        ("lobby-invited", "challenges", SEE_INVITATION),
        ("lobby", "1:30 rated", Open(2)),
        ("list-games", "lost to", Open(0)),
        ("names", "Skipper", Answer("Skipper")),
    ],
)
def test_a_click_means_what_it_is_on(name, words, action):
    rendering = window((40, 24))
    rows = [line.cells for line in rendering.draw(*SAMPLES[name]).box.lines]
    y = next(y for y, row in enumerate(rows) if words in row)
    assert rendering.action_at(Click(rows[y].index(words), y), *SAMPLES[name]) == action


@pytest.mark.parametrize(
    ("art", "charset", "fits"),
    [
        ("#" * 39, UTF8, True),
        ("#" * 40, UTF8, False),
        ("#\r\n" * 24, UTF8, False),
        ("#", PETSCII, False),
    ],
)
def test_the_sysops_art_is_shown_whole_or_not_at_all(tmp_path, art, charset, fits):
    (path := tmp_path / "welcome.ans").write_text(art)
    assert window((40, 24), charset).skips(Page("", ArtBody(path))) != fits
    page = SAMPLES["title"][0]
    text = text_at((40, 24), page._replace(body=page.body._replace(art=path)), charset=charset)
    assert ("#" in text, "Five dice" in text) == (fits, not fits)


def test_a_commodore_is_offered_no_charsets():
    assert "Ctrl-R" in text_at((40, 24), *SAMPLES["title"])
    assert "Ctrl-R" not in text_at((40, 24), *SAMPLES["title"], charset=PETSCII)


@every_size
def test_a_hint_does_not_hide_what_a_player_has_just_said(size):
    talking = beside(SAMPLES["table-hint"][0], talk=(Remark("hurry up", "Bob", 2),))
    assert all(it in text_at(size, talking) for it in ("keep 3 3 3", "hurry up"))
