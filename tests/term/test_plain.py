"""Frames as scrolling text."""

from doorserver.term.frame import Canvas, Frame
from doorserver.term.plain import scroll


def pane(x, y, cells, *rows):
    return Canvas(x, y, cells, len(rows)).rows(0, 0, ([row] for row in rows)).pane()


def table(card=("Ones", "Twos", "Threes"), talk=("a", "b", "c"), status="Your turn"):
    panes = (pane(0, 1, 9, *card), pane(10, 1, 9, *talk), pane(0, 22, 79, status))
    return Frame("Table", (*panes, pane(0, 23, 79, "Q leave")))


def typing(text):
    panes = (*table().panes[:-1], pane(0, 23, 79, f" Say: {text}"))
    return Frame("Table", panes, (6 + len(text), 23))


def printed(old, new):
    return scroll(old, new).decode().strip("\r\n").split("\r\n")


def test_a_new_screen_is_printed_whole_without_its_empty_rows():
    rows = ["Ones      a", "Twos      b", "Threes    c", "Your turn", "Q leave"]
    assert printed(None, table()) == rows
    assert scroll(table(), table()) == b""


def test_talk_that_scrolls_prints_only_the_new_remark():
    assert printed(table(), table(talk=("b", "c", "ahoy"))) == ["ahoy"]
    assert printed(typing("ahoy"), table(talk=("b", "c", "ahoy"))) == ["ahoy"]


def test_one_changed_row_is_printed_alone_and_several_bring_the_whole_screen():
    assert printed(table(), table(status="Holding 1")) == ["Holding 1"]
    rolled = table(("Ones (1)", "Twos (2)", "Threes"), status="Roll 1")
    assert scroll(table(), rolled) == scroll(None, rolled)


def test_a_popup_is_printed_by_itself_and_the_keys_again_when_it_goes():
    asking = table().under(pane(2, 1, 12, "Resign?", "Y yes  N no"))
    assert printed(table(), asking) == ["Resign?", "Y yes  N no"]
    assert scroll(asking, asking) == b""
    assert printed(asking, table()) == ["Your turn", "Q leave"]


def test_a_prompt_stays_open_and_echoes_and_erases_in_place():
    assert scroll(table(), typing("")) == b"\r\nSay: "
    assert scroll(typing("hi"), typing("hi ")) == b" "
    assert scroll(typing("hi"), typing("h")) == b"\b \b"
