"""The file as editors save it, and as it fails to parse."""

import os
from pathlib import Path

import pytest

from doorserver.config.document import MAX_BYTES, read
from doorserver.errors import UsageError

CLEAN = '# Café\n[board]\nname = "Zoë’s"\n\n[game]\nturn_seconds = 30\n'


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CLEAN, id="clean"),
        *(
            pytest.param(CLEAN.replace("\n", "\r\n").encode(codec), id=codec)
            for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        pytest.param(("\ufeff" + CLEAN).encode("utf-16-be"), id="big-endian BOM"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param(CLEAN + "\x1a", id="Ctrl-Z"),
        pytest.param(CLEAN.replace("é", "\ufffd"), id="a comment that an editor once mangled"),
        pytest.param(CLEAN.replace(" ", "\xa0"), id="no-break spaces"),
        pytest.param(CLEAN.replace("ë", "e\u0308"), id="decomposed accent"),
    ],
)
def test_a_file_gives_the_same_settings_however_it_was_saved(loaded, content):
    config = loaded(content)
    assert (config.board.name, config.game.turn_seconds) == ("Zoë’s", 30)


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("name = Harbour", "put text in quotes"),
        ("host = 0.0.0.0", "put text in quotes"),
        ("name = “Harbour”", "use straight quotes"),
        ('name = "Zoë’s" ; ours', "start a comment with #"),
        ("// ours", "start a comment with #"),
        ('data = "C:\\games"', "single quotes"),
        ("name: Harbour", "write key = value"),
        ("name =", "write key = value"),
        ("enabled = True", "write true or false"),
        ("enabled = no", "write true or false"),
        ('\u200bname = "Harbour"', "invisible character"),
        ("```", "delete this line"),
        ('tag = "TWO"', "given twice"),
        ("[board]", "given twice"),
    ],
)
def test_a_toml_error_names_its_line_and_a_fix(complaint, line, fix):
    said = complaint(f'[board]\r\ntag = "ONE"\r\n{line}\r\n\r\n[game]\r\n')
    assert said.startswith("line 3: ")
    assert fix in said


def test_a_list_left_open_names_the_last_line(complaint):
    assert complaint('[limits]\nexempt = ["::1"\n\n').startswith("line 2: ")


def test_a_toml_error_does_not_quote_its_line(complaint):
    assert "hunter2" not in complaint("[[rlogin.boards]]\nsecret = hunter2\n")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param(b"#" * (MAX_BYTES + 1), "over 256 KB", id="huge"),
        pytest.param(b"\x81\x8d\xff", "not a text file", id="binary"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("\n" + "a." * 120_000 + "a = 1", "line 2: a key has at most", id="long key"),
        pytest.param("[" + "'a' . " * 40_000 + "a]", "at most 16 dotted", id="long heading"),
        pytest.param('a = {b = """ " """, ' + '"\\"".' * 9000, "at most 16", id="long inner key"),
        pytest.param("a = " + "9" * 5000, "too long", id="long number"),
    ],
)
def test_what_is_not_a_config_is_refused(complaint, content, reason):
    assert reason in complaint(content)


def test_dots_in_text_and_comments_are_no_key(loaded):
    dots = "a." * 50
    for quote in ('"', "'", '"""', "'''"):
        config = loaded(f"# {dots}\nboard.motd = {quote}{dots}{quote}  # it's {dots}")
        assert config.board.motd == dots


def test_only_a_file_that_was_asked_for_must_exist(tmp_path):
    assert read(tmp_path / "gone.toml", required=False) == {}
    with pytest.raises(UsageError, match="no such config file"):
        read(tmp_path / "gone.toml", required=True)


def test_a_directory_is_refused_and_the_null_device_is_empty(tmp_path):
    assert read(Path(os.devnull), required=True) == {}
    with pytest.raises(UsageError, match="not a file"):
        read(tmp_path, required=True)
