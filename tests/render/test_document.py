"""Pages as documents: what each holds, what a tap on it means, and what is announced."""

import json

import pytest

from doorserver.model.news import Remark
from doorserver.pages.actions import (
    OTHER_KEY,
    ROLL,
    SEE_INVITATION,
    YES,
    Answer,
    Fill,
    Hold,
    Open,
    Pick,
)
from doorserver.pages.page import Notices
from doorserver.render.display import rendering_for
from doorserver.term.keys import Click
from tests.render.drawing import BROWSER, parsed
from tests.render.goldens import check_golden
from tests.render.samples import SAMPLES

TABLE, _ = SAMPLES["table"]


def outline(element, document, indent=""):
    """One line for each element that holds others."""
    if isinstance(element, str):
        return [indent + json.dumps(element, ensure_ascii=False)]
    tag, attributes, *children = element if isinstance(element, list) else part(element, document)
    words = (f".{it}" if name == "class" else f" {name}={it!r}" for name, it in attributes.items())
    line = indent + tag + "".join(words)
    below = [row for child in children for row in outline(child, document, indent + "  ")]
    return [f"{line} > {below[0].strip()}"] if len(below) == 1 else [line, *below]


def part(reference, document):
    return document[f"#{reference['part']}"]


def tapped(target, page, notices=None):
    return rendering_for(BROWSER).action_at(Click(0, 0, True, target), page, notices or Notices())


def at_table(**changes):
    return TABLE._replace(body=TABLE.body._replace(**changes))


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_is_as_it_was(name):
    document = parsed(rendering_for(BROWSER).draw(*SAMPLES[name]))
    lines = [*outline(document["view"], document), *(f"say: {it}" for it in document["say"][1])]
    check_golden("document", f"{name}.txt", "\n".join(lines) + "\n")


@pytest.mark.parametrize(
    ("sample", "target", "action"),
    [
        ("table", "roll", ROLL),
        ("table", "Pick 0", Pick(0)),
        ("table", "Fill ones", None),
        ("table-fullest", "Fill large_straight", Fill("large_straight")),
        ("table-hint", "die 0 true", Hold(0)),
        ("table-hint", "die 0 false", None),
        ("table", "Pick 2", None),
        ("table", "no such button", None),
        ("table-theirs", "Pick 0", None),
        ("table-talking", "Pick 0", None),
        ("table-question", "roll", None),
        ("table-question", "Command yes", YES),
        ("table-instructions", "Command other key", OTHER_KEY),
        ("table-invited", "Command see invitation", SEE_INVITATION),
        ("names", "Answer Skipper", Answer("Skipper")),
        ("names", "Answer Nobody", None),
    ],
)
def test_a_tap_means_only_what_the_page_offers(sample, target, action):
    assert tapped(target, *SAMPLES[sample]) == action


def test_a_tap_finds_its_table_after_the_lobby_has_been_renumbered():
    lobby, _ = SAMPLES["lobby"]
    assert tapped("table b", lobby) == Open(3)
    assert tapped("table b", lobby._replace(body=lobby.body._replace(games=()))) == Open(1)


def test_a_hold_changes_only_its_die_and_a_tick_only_the_players():
    rendering = rendering_for(BROWSER)
    before = rendering.draw(TABLE, Notices())
    for page, changed in (
        (at_table(held=frozenset((0, 2))), "#die 3"),
        (at_table(clock=70), "#players"),
    ):
        after = rendering.draw(page, Notices())
        assert [name for name in after if after[name] != before[name]] == [changed]


def test_only_what_is_new_is_announced():
    rendering, play = rendering_for(BROWSER), TABLE.body.beside
    first = parsed(rendering.draw(TABLE, Notices()))["say"]
    assert first[1] == [TABLE.title, TABLE.status]
    tumbling = at_table(cards=TABLE.body.cards._replace(tumbling=True))._replace(status="Rolling")
    assert parsed(rendering.draw(tumbling, Notices()))["say"] == first

    talk = play.talk
    for _ in range(2):
        talk += (Remark("gg", "Bob", 2),)
        said = parsed(rendering.draw(at_table(beside=play._replace(talk=talk)), Notices()))["say"]
        assert said[1] == ["Bob: gg"]
    assert said[0] == first[0] + 2


def test_a_banner_is_not_announced_again_on_the_next_page():
    rendering, (lobby, notices) = rendering_for(BROWSER), SAMPLES["lobby-invited"]
    assert "challenges you" in " ".join(parsed(rendering.draw(lobby, notices))["say"][1])
    assert parsed(rendering.draw(TABLE, notices))["say"][1] == [TABLE.title, TABLE.status]


def test_a_sentence_that_names_a_key_is_worded_for_buttons():
    lobby, invited = SAMPLES["lobby-invited"]
    sent = "".join(rendering_for(BROWSER).draw(lobby, invited).values())
    assert all(it in sent for it in ("1 turn by post to play.", "challenges you.", '"Answer"'))
    assert not any(it in sent for it in ("type Y", "Tab ", "Tab.", "\\u000"))
