"""Every body of a page in the narrow layout, at every size, with nothing that matters cut."""

import pytest

from doorserver.model.charsets import ASCII, CP437, PETSCII, UTF8
from doorserver.model.messages import TALK_LIMIT, Remark
from doorserver.model.rows import Overview
from doorserver.pages.actions import ROLL, SEE_INVITATION, Answer, Hold, Open, Pick
from doorserver.pages.bodies import ArtBody
from doorserver.pages.lobby import NUMBERED_GAMES, NUMBERED_TABLES, Headline, OwnGame
from doorserver.pages.page import Notices, Page, Prompt
from doorserver.pages.table import BOX_LETTERS, Play
from doorserver.rules.rulesets import RULESETS
from doorserver.term.keys import Click
from doorserver.term.painter import paint
from doorserver.text import clean
from tests.harness.emulator import BbsEmulator
from tests.render.drawing import every_size, narrow, narrow_text
from tests.render.goldens import check_golden
from tests.render.samples import FOUR, SAMPLES, TABLES, played, table
from tests.render.table_samples import HASH, SEED

FULLEST = ["title", "lobby", "table-fullest", "table-hint", "game-over-fullest", "review-fullest"]


def beside(page, **changes):
    return page._replace(body=page.body._replace(beside=page.body.beside._replace(**changes)))


def in_order(words, text):
    """Whether they are all there, although other columns may stand between their rows."""
    rest = iter(text.split())
    return all(word in rest for word in clean(words).split())


@pytest.mark.parametrize(
    ("name", "size"),
    [(name, (40, 24)) for name in SAMPLES]
    + [(name, size) for name in FULLEST for size in ((40, 22), (80, 23))],
    ids=str,
)
def test_each_sample_looks_as_it_is_known_to(name, size):
    check_golden("narrow", f"{name}-{size[0]}x{size[1]}.txt", narrow_text(size, *SAMPLES[name]))


@pytest.mark.parametrize("name", ["title", "table", "game-over"])
def test_without_colour_or_blocks_the_art_is_outlined(name):
    text = narrow_text((40, 24), *SAMPLES[name], charset=ASCII, colour=False)
    check_golden("narrow", f"{name}-outlined.txt", text)


@every_size
@pytest.mark.parametrize("look", [(UTF8, True), (CP437, False), (ASCII, True), (PETSCII, True)])
def test_every_sample_stays_inside_the_window_and_loses_no_rows(size, look):
    for name, (page, notices) in SAMPLES.items():
        frame = narrow(size, *look).draw(page, notices)
        for x, y, width, height in (pane.box for pane in frame.every_pane):
            assert x + width < size[0], name
            assert y + height <= size[1], name
        assert not any("taller window" in line.text for line in frame.lines), name


@pytest.mark.parametrize("charset", [UTF8, CP437, ASCII])
def test_a_terminal_that_wraps_at_once_never_scrolls_from_page_to_page(charset):
    screen, rendering, old = BbsEmulator(print, charset, 40, 22), narrow((40, 22), charset), None
    for name, sample in SAMPLES.items():
        frame, fresh = rendering.draw(*sample), BbsEmulator(print, charset, 40, 22)
        screen.take(paint(old, frame, rendering.look))
        fresh.take(paint(None, frame, rendering.look))
        assert [screen.row(y) for y in range(22)] == [fresh.row(y) for y in range(22)], name
        old = frame
    assert screen.scrolls == 0


@every_size
def test_every_note_status_question_and_banner_is_shown_whole(size):
    for name, (page, notices) in SAMPLES.items():
        text = narrow_text(size, page, notices)
        said = [page.question.text] if page.question else [page.note, page.status, notices.banner]
        assert all(in_order(words, text) for words in said), name


@every_size
def test_every_key_of_a_bar_is_named_and_can_be_clicked(size):
    for name, (page, notices) in SAMPLES.items():
        frame = narrow(size).draw(page, notices)
        clicks, text = {it.action for it in frame.regions}, narrow_text(size, page, notices)
        bars = page.active_keys.bars if page.question or page.prompt else page.bars
        for key in (key for bar in bars for key in bar):
            assert key.shown in text, name
            assert key.action is None or key.action in clicks, name


@every_size
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_every_box_of_every_player_is_there_with_the_dice(size, rules, seats):
    game = played(rules, seats, 7 * seats - 1, (6, 6, 5, 5, 6))
    frame = narrow(size).draw(table(FOUR[:seats], game), Notices())
    cells = {}
    for x, y, width, _, action in frame.regions:
        cells[action] = cells.get(action, "") + frame.lines[y].cells[x : x + width]
    assert {Hold(slot) for slot in range(5)} <= cells.keys()
    for place, box in enumerate(rules.boxes):
        figures = [str(it.points[place]) for it in game.cards if it.points[place] is not None]
        if box.id in game.options:
            figures.append(f"({game.options[box.id]})")
        row = cells[Pick(place)]
        assert row.startswith(BOX_LETTERS[place])
        assert row.replace("(", " (").split()[-len(figures) :] == figures or not figures
    assert all(f" {it.total}" in narrow_text(size, table(FOUR[:seats], game)) for it in game.cards)


@every_size
def test_no_name_moves_the_fold_of_the_card(size):
    game = played(RULESETS["yatzy"], 4, 20)
    frames = (narrow(size).draw(table(it, game), Notices()) for it in (FOUR, tuple("ABCD")))
    assert len({line.cells.index("│") for frame in frames for line in frame.lines[1:11]}) == 1


def test_typing_at_a_prompt_does_not_send_its_label_again():
    rendering, (page, notices) = narrow((40, 24)), SAMPLES["table-talking"]
    longer = page._replace(prompt=page.prompt._replace(text=page.prompt.text + "!"))
    sent = paint(rendering.draw(page, notices), rendering.draw(longer, notices), rendering.look)
    assert b"Say:" not in sent
    assert len(sent) < 40


def test_a_long_answer_keeps_its_end_and_the_cursor_in_view():
    page = SAMPLES["table"][0]._replace(prompt=Prompt("Say:", 200, text="漢" * 196 + " end"))
    frame = narrow((40, 22)).draw(page, Notices())
    x, y = frame.cursor
    assert frame.lines[y].cells[:x].endswith(" end")
    assert x < 39
    assert "(limit 200)" in frame.lines[y + 1].text


def test_a_password_is_marked_as_secret():
    assert narrow((40, 24)).draw(*SAMPLES["title-password"]).secret


@every_size
def test_the_hash_is_offered_before_the_first_roll_and_the_seed_is_shown_whole(size):
    greeting = (Remark("Which end is the bow again?", "Swabbie [bot]"),)
    opening = table(FOUR, played(RULESETS["yatzy"], 4, 0), talk=greeting, hash=HASH)
    assert f"# hash {HASH[:8]}" in narrow_text(size, opening)
    assert SEED in narrow_text(size, *SAMPLES["game-over-fullest"])
    review = narrow_text(size, *SAMPLES["review-fullest"])
    assert SEED in review
    assert HASH in "".join(review.split())


@every_size
def test_the_longest_remark_can_be_read_while_answering_it(size):
    remark = Remark(("yo ho " * 40)[: TALK_LIMIT - 4] + " rum", FOUR[0], 1)
    page = beside(SAMPLES["table-fullest"][0], talk=(remark,))
    assert "<Annabel" in narrow_text(size, page)
    assert in_order(
        remark.text, narrow_text(size, page._replace(prompt=Prompt("Say:", TALK_LIMIT)))
    )


@every_size
def test_a_hint_has_all_its_choices_at_the_fullest_table(size):
    hint = SAMPLES["table-hint"][0].body.beside.hint
    text = narrow_text(size, beside(SAMPLES["table-fullest"][0], hint=hint))
    assert all(f"{it.expected:.1f}" in text for it in hint)
    assert "X takes the best" in text


@every_size
def test_the_clock_is_shown_whatever_else_is(size):
    for name in TABLES:
        page, notices = SAMPLES[name]
        if isinstance(page.body.beside, Play) and not page.question:
            timed = page._replace(body=page.body._replace(clock=83))
            assert "1:23" in narrow_text(size, timed, notices), name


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
    clicks = {it.action for it in narrow(size).draw(page, Notices()).regions}
    assert {Open(place) for place in range(NUMBERED_GAMES + NUMBERED_TABLES)} <= clicks
    text = narrow_text(size, page)
    assert text.count(page.body.overview.tables[0].terms.in_brief) == NUMBERED_TABLES
    assert text.count("under W") == 2


@every_size
@pytest.mark.parametrize("count", [0, 1, 2, 4])
def test_news_is_told_only_if_it_is_on_the_screen_even_under_a_banner(size, count):
    page = crowded_lobby(count, count)
    text = narrow_text(size, page, SAMPLES["lobby-invited"][1])
    assert narrow(size).news_shown(page) == tuple(it for it in page.tells if f"#{it}" in text)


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
    rendering = narrow((40, 24))
    rows = [line.cells for line in rendering.draw(*SAMPLES[name]).lines]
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
    assert narrow((40, 24), charset).skips(Page("", ArtBody(path))) != fits
    page = SAMPLES["title"][0]
    text = narrow_text((40, 24), page._replace(body=page.body._replace(art=path)), charset=charset)
    assert ("#" in text, "Five dice" in text) == (fits, not fits)


def test_a_commodore_is_offered_no_charsets():
    assert "Ctrl-R" in narrow_text((40, 24), *SAMPLES["title"])
    assert "Ctrl-R" not in narrow_text((40, 24), *SAMPLES["title"], charset=PETSCII)


@every_size
def test_a_hint_does_not_hide_what_a_player_has_just_said(size):
    talking = beside(SAMPLES["table-hint"][0], talk=(Remark("hurry up", "Bob", 2),))
    assert all(it in narrow_text(size, talking) for it in ("keep 3 3 3", "hurry up"))
