"""A player's name stays a name."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver.announce.wording import NAME_CELLS, defused
from doorserver.text import width


@pytest.mark.parametrize(
    "name",
    [
        *("Zoë", "O'Brien", "O’Neil", "Ann [HBR]", "Guest 12", "Mary-Jane", "Dr. Who", "Bob, Jr."),
        *("Сергей", "山田 太郎", "שרה", "R2D2 [B5]"),
    ],
)
def test_an_ordinary_name_is_unchanged(name):
    assert defused(name) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "everyone"),
        ("＠room", "room"),
        ("@bob:example.org", "bob example org"),
        ("<@&123>", "123"),
        ("<!channel>", "channel"),
        ("#deck", "deck"),
        ("**a** _b_ `c` ||d|| ~~e~~", "a b c d e"),
        ("[x](http://example.org)", "x http example org"),
        ("www.example.org", "www example org"),
        ("example。org ｅ．ｇ", "example org e g"),
        ("192.0.2.7", "192 0 2 7"),
        ("<b>Bob</b> &amp;", "b Bob b amp"),
        (":skull: :-)", "skull -"),
        ("\x02Bob\x034\x01\r\nQUIT", "Bob4 QUIT"),
        ("/me", "me"),
        ("!kick Ann", "kick Ann"),
        ("\u202eboB\u200f\u2066", "boB"),
        ("Dark_Star [HBR]", "Dark Star [HBR]"),
        ("a\\nb {{app_id}}", "a nb app id"),
        ("[x] [y] [HBR]", "x y [HBR]"),
        ("Bob [@here]", "Bob here"),
        ("🎲🎲", "Somebody"),
        ("-.- [HBR]", "Somebody [HBR]"),
        ("x" * 64 + " [HBR]", "x" * NAME_CELLS + " [HBR]"),
    ],
)
def test_a_name_loses_whatever_a_service_would_act_on(name, shown):
    assert defused(name) == shown


@given(st.text(st.characters() | st.sampled_from("ab.,[] @:"), max_size=64))
def test_any_name_becomes_a_few_plain_words(name):
    words = re.sub(r" \[[A-Za-z0-9]{1,8}\]\Z", "", defused(name))
    assert 0 < width(words) <= NAME_CELLS
    assert all(unicodedata.category(it)[0] in "LN" or it in " '’-.," for it in words)
    assert not re.search(r"\.\S", unicodedata.normalize("NFKC", words))
