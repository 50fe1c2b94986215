import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver.model.names import checked, fold, short, tagged
from doorserver.text import width


@pytest.mark.parametrize(
    "twin",
    ["BOSUN", "B o s u n", "Bo\u200bsun", "\u202eBosun", "Ｂｏｓｕｎ", "B\u043esun", "Bosun\u3164"],
)
def test_a_handle_cannot_pass_for_another(twin):
    assert fold(twin) == fold("Bosun")


@pytest.mark.parametrize(
    ("straight", "curly"),
    [
        *(("O'Dell", f"O{mark}Dell") for mark in "’‘ʼ´`＇"),
        ('Al "Ace" Lee', "Al “Ace” Lee"),
        ("Anne-Marie", "Anne–Marie"),
        ("--Zed--", "—Zed—"),
        ("Hm...", "Hm…"),
    ],
)
def test_a_phones_punctuation_makes_no_other_handle(straight, curly):
    assert fold(straight) == fold(curly)


@pytest.mark.parametrize("name", ["!!SOUND(a)", "‼MUSIC(a)", "#$#mcp", "Sysop: hi", "Password："])
def test_a_name_that_could_pass_for_the_games_words_is_quoted_once_and_keeps_its_key(name):
    assert checked(name) == checked(checked(name)) == f'"{name}"'
    assert fold(checked(name)) == fold(name)


@pytest.mark.parametrize("name", ["Ann", "-=Ace=-", ":)", "#1 Fan", "1:229/426", "Bang!!"])
def test_any_other_name_is_left_alone(name):
    assert checked(name) == name


def test_accents_tell_handles_apart_however_they_are_typed():
    assert fold("Zoe\u0308") == fold("ZOË") != fold("Zoe")


@given(st.text(min_size=1, max_size=40), st.integers(5, 30))
def test_a_shortened_name_fits_and_keeps_its_tag_unless_that_hides_it(name, cells):
    shown = short(tagged(name, "HBR"), cells)
    assert width(shown) <= cells
    assert shown.endswith("[HBR]") or cells < 11


def test_a_handle_keeps_its_vowel_signs_and_is_found_with_or_without_them():
    assert checked("किरण") == "किरण"
    assert fold("किरण") == fold("करण") == "करण"
