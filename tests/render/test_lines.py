"""Every body in lines, and how a sentence is broken for a window."""

import re
import string
from contextlib import suppress

import pytest

from doorserver.errors import Refused
from doorserver.model.news import Remark
from doorserver.pages.page import Notices
from doorserver.render import grammar
from doorserver.render.lines.narrator import Narrator
from doorserver.rules.rulesets import RULESETS, YACHTZEE, YATZY
from doorserver.term.caps import TerminalCaps
from doorserver.term.teletype import rows
from tests.render.goldens import check_golden
from tests.render.samples import PAIR, SAMPLES, played, table, typed
from tests.render.table_samples import HASH, SEED


def said(narrator, page, notices=None):
    return [" ".join(it.text.split()) for it in narrator.draw(page, notices or Notices()).lines]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_in_lines(name):
    page, notices = SAMPLES[name]
    narrator = Narrator(TerminalCaps())
    text = "".join(f"{it}\n" for it in said(narrator, page, notices))
    speech = narrator.draw(page, notices)
    check_golden("lines", f"{name}.txt", text + (speech.prompt + speech.typed).rstrip())
    assert speech.lines == ()
    assert not re.search(rf"[─│█▄▀]|--|==|{HASH[:8]}|{SEED[:8]}", text)


def test_a_turn_begins_with_the_totals_and_a_roll_names_the_best_boxes():
    def page(turns, *rolls, **beside):
        it = table(PAIR, played(YACHTZEE, 2, turns, *rolls), talk=(), **beside)
        return it._replace(body=it.body._replace(cards=it.body.cards._replace(own=0)))

    narrator = Narrator(TerminalCaps())
    said(narrator, page(3, mine=False))
    assert said(narrator, page(3, (1, 1, 2, 2, 3), mine=False)) == []
    assert said(narrator, page(4)) == ["Round 3. You have 50, Bosun [bot] 43. Your turn."]
    assert said(narrator, page(4, (3, 5, 3, 3, 6))) == [
        "Your turn. Roll 1 of 3: 3 5 3 3 6",
        "Pays most: All dice 20, Threes 9, Sixes 6.",
    ]


def test_the_same_words_said_twice_are_heard_twice_and_no_remark_is_heard_again():
    narrator, game = Narrator(TerminalCaps()), played(YACHTZEE, 2, 0)
    first, second = Remark("lol", "Bob", 2), Remark("lol", "Bob", 2)
    assert "Bob says: lol" in said(narrator, table(PAIR, game, talk=(first,)))
    assert said(narrator, table(PAIR, game, talk=(first, second))) == ["Bob says: lol"]
    said(narrator, *SAMPLES["list"])
    assert "Bob says: lol" not in said(narrator, table(PAIR, game, talk=(first, second)))


@pytest.mark.parametrize("rules", RULESETS.values())
def test_every_box_is_found_by_its_label(rules):
    assert all(grammar.place_of(box.label, rules) == at for at, box in enumerate(rules.boxes))


@pytest.mark.parametrize("rules", RULESETS.values())
def test_no_letter_names_a_box_beyond_the_end_of_the_card(rules):
    for letter in string.ascii_letters:
        with suppress(Refused):
            assert grammar.place_of(letter, rules) < len(rules.boxes)


def test_score_ones_can_be_typed_on_a_screen_although_this_card_has_no_box_o():
    page = table(PAIR, played(YACHTZEE, 2, 0, (1, 1, 2, 2, 3)))
    assert typed(page, *"score ones").typing.does == "score 2 in Ones"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("6s", "sixes"),
        ("three of a kind", "three_kind"),
        ("large", "large_straight"),
        ("Small straight for 0", "small_straight"),
        ("house", "full_house"),
        ("chance", "chance"),
        ("Yacht-Zee!", "five_kind"),
        ("2 pairs", "two_pairs"),
        ("3", "threes three_kind"),
        ("straight", "small_straight large_straight"),
        ("sevens", ""),
        ("of a", ""),
    ],
)
def test_a_box_is_found_as_people_say_it(typed, found):
    assert [box.id for box in grammar._named(typed, YATZY)] == found.split()


@pytest.mark.parametrize("columns", range(26, 80))
def test_no_width_breaks_a_phrase_or_lets_talk_begin_a_row(columns):
    broken = rows("Annabel says: hello there. Your turn. Roll 2 of 3: 3 5 3 3 6", columns)
    assert max(map(len, broken)) <= columns
    assert all(any(it in row for row in broken) for it in ("Your turn", "Roll 2 of 3: 3 5 3 3 6"))
    assert all(row.startswith("  ") for row in broken[1:])
