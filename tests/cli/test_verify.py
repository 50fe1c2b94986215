"""`doorserver verify`, on files as they reach a player."""

import json
import subprocess
import sys

import pytest

from doorserver.cli import main
from doorserver.cli.verify import MAX_CHARACTERS
from tests.rules.playing import Played

GAMES = [Played(seed=seed, mishaps=True).export() | {"id": f"g{seed}"} for seed in (1, 2)]
LINES = "".join(json.dumps(game, ensure_ascii=False) + "\n" for game in GAMES)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content):
        path = tmp_path / "games.jsonl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["verify", str(path)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(LINES, id="as exported"),
        pytest.param(LINES.replace("\n", "\r\n\r\n") + "\x1a", id="DOS, with blank lines"),
        pytest.param(LINES.rstrip(), id="no last line end"),
        pytest.param(LINES.encode("utf-8-sig"), id="BOM"),
        pytest.param(LINES.encode("utf-16"), id="PowerShell"),
        pytest.param(LINES.encode("cp1252"), id="Windows-1252"),
        pytest.param("\n".join(json.dumps(game, indent=2) for game in GAMES), id="jq"),
        pytest.param(json.dumps(GAMES, indent=2), id="one list"),
    ],
)
def test_honest_games_pass_however_they_were_saved(verify, content):
    status, out, err = verify(content)
    assert (status, err) == (0, "")
    assert out.splitlines() == [
        *(f"game {game['id']}: ok, hash {game['hash']}" for game in GAMES),
        "2 verified: every seed, die and score is right.",
    ]


def test_a_forged_game_is_named_and_the_rest_are_still_checked(verify):
    status, out, err = verify(LINES.replace('"points": ', '"points": 1', 1))
    assert status == 1
    assert "line 1: game g1: turn 1: " in err
    assert err.endswith("doorserver: 1 of 2 failed\n")
    assert out == f"game g2: ok, hash {GAMES[1]['hash']}\n"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param("", "no games to check", id="empty"),
        pytest.param(LINES[:200], "line 1: not JSON, or cut short", id="cut short"),
        pytest.param(b"\x89PNG\xff\x00", "not JSON", id="binary"),
        pytest.param("[]", "expected a game", id="empty list"),
        pytest.param('{"id": "\\u001b[2J"}', 'game ?[2J: "rules" is missing', id="escape code"),
        pytest.param('{"seed": "00", "seed": "01"}', '"seed" is given twice', id="repeated key"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "too long", id="long number"),
        pytest.param("x" * (MAX_CHARACTERS + 1), "over 1,000,000 characters", id="huge"),
    ],
)
def test_what_is_not_a_game_gets_one_clear_line(verify, content, reason):
    status, out, err = verify(content)
    assert (status, out) == (1, "")
    assert len(err.splitlines()) == 1
    assert reason in err


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["verify", str(tmp_path / "gone")]) == 1
    assert f"cannot read {tmp_path / 'gone'}: No such file" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_games_can_be_piped_in(arguments):
    command = [sys.executable, "-m", "doorserver", "verify", *arguments]
    assert b"2 verified" in subprocess.check_output(command, input=LINES.encode())
