"""`doorserver solve` and `doorserver advise`."""

import io
import json
from pathlib import Path

import pytest

from doorserver.cli import main
from doorserver.rules.rulesets import CLASSIC
from doorserver.solver.tables import load

POSITIONS = Path(__file__).with_name("positions.jsonl")
FULL = ",".join(f"{box.id}={box.score((1, 1, 1, 1, 1))}" for box in CLASSIC.boxes)


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "doorserver.toml"
    path.touch()
    return path


@pytest.fixture
def run(solved, config, capsys, monkeypatch):
    def run(line, stdin=b"", data=solved.parent):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([*line.split(), "--config", str(config), "--data", str(data)])
        return status, *capsys.readouterr()

    return run


def test_solve_stores_the_table_and_prints_the_expected_score(run, tmp_path):
    status, out, err = run("solve --rules classic", data=tmp_path / "new")
    assert status == 0
    assert out.startswith("classic: expected score 166.955")
    assert "100%" in err
    assert load(CLASSIC, tmp_path / "new" / "solver")


def test_the_rules_default_to_the_configs(run, config, tmp_path):
    config.write_text('[game]\nrules = "classic"\n')
    assert run("solve", data=tmp_path)[1].startswith("classic:")
    assert "three_kind" not in run("advise --dice 35336")[1]


def test_solve_fails_in_one_line_when_the_data_directory_is_a_file(run, config):
    status, out, err = run("solve --rules classic", data=config)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "not a directory" in err


def test_advise_ranks_the_choices_with_their_cost(run):
    status, out, _ = run("advise --dice 35336")
    rows = [line.split() for line in out.splitlines()]
    assert status == 0
    assert rows[0] == ["Choice", "Points", "Expected", "Cost"]
    assert (rows[1][:2], rows[1][-1]) == (["keep", "333"], "0.00")
    assert ["score", "threes", "9"] in [row[:3] for row in rows]
    assert len(rows) == 1 + 15 + 13


def test_advise_takes_a_position_from_its_flags_and_answers_in_json(run):
    known = next(
        known
        for known in map(json.loads, POSITIONS.read_text().splitlines())
        if known["rules"] == "yatzy" and known["card"] and known["rolls_left"] == 1
    )
    card = ",".join(f"{box}={points}" for box, points in known["card"].items())
    _, out, _ = run(
        f"advise --rules yatzy --dice {known['dice']} --rolls-left 1 --card {card} --json"
    )
    assert json.loads(out)["choices"] == pytest.approx(known["choices"], abs=0.002)


def test_advise_gives_the_outcomes_of_the_best_three_keeps(run):
    answer = json.loads(run("advise --dice 23455 --card small_straight=30 --json")[1])
    keeps = [it for it in answer["choices"] if it.startswith("keep")]
    assert list(answer["outcomes"]) == keeps[:3]
    likeliest, *others = answer["outcomes"]["keep 2345"]
    assert likeliest == {"box": "large_straight", "points": 40, "chance": 0.5556}
    assert sum(it["chance"] for it in others) == pytest.approx(4 / 9, abs=0.001)
    assert json.loads(run("advise --dice 23455 --rolls-left 0 --json")[1])["outcomes"] == {}


def test_a_forced_joker_leaves_one_box_to_score(run):
    _, out, _ = run("advise --dice 44444 --rolls-left 0 --card five_kind=50 --json")
    answer = json.loads(out)
    assert (list(answer["choices"]), answer["points"]) == (["score fours"], {"fours": 20})


def test_advise_rebuilds_a_damaged_table_and_keeps_its_output_clean(run, tmp_path):
    (tmp_path / "solver").mkdir()
    (tmp_path / "solver" / "classic.table").write_text("junk")
    line = "advise --rules classic --dice 35336 --json"
    assert run(line, data=tmp_path)[:2] == run(line)[:2]
    assert load(CLASSIC, tmp_path / "solver")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--dice 3533", "five digits from 1 to 6"),
        ("--dice 35337", "five digits from 1 to 6"),
        ("--dice 35336 --rolls-left 3", "0, 1 or 2"),
        ("--dice 35336 --rolls-left -1", "0, 1 or 2"),
        ("--dice 35336 --card twos=7", "twos cannot hold 7 in yachtzee; it takes 0, 2, 4, 6, 8"),
        ("--dice 35336 --card chance=0", "chance cannot hold 0"),
        ("--dice 35336 --card ones=-1", "ones cannot hold -1"),
        ("--dice 35336 --card full_house=24", "it takes 0, 25"),
        ("--dice 35336 --rules yatzy --card full_house=10", "full_house cannot hold 10"),
        ("--dice 35336 --card one_pair=12", "yachtzee has no box 'one_pair'"),
        ("--dice 35336 --card ones=1,ones=2", "'ones' is given twice"),
        ("--dice 35336 --card ones", "BOX=POINTS"),
        (f"--dice 35336 --rules classic --card {FULL}", "every box is filled"),
        ("--batch --card ones=1", "each line gives its own card"),
    ],
)
def test_advise_refuses_an_impossible_position_with_the_reason(run, flags, reason):
    status, out, err = run(f"advise {flags}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert reason in err


def test_a_batch_answers_each_reference_position(run):
    status, out, _ = run("advise --batch", POSITIONS.read_bytes())
    assert status == 0
    for answer, known in zip(out.splitlines(), POSITIONS.read_text().splitlines(), strict=True):
        wanted = json.loads(known)["choices"]
        assert json.loads(answer)["choices"] == pytest.approx(wanted, abs=0.002)


@pytest.mark.parametrize(
    "bad",
    [
        b"\xff\xfe\xfd",
        b"[]",
        b"{}",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"dice": 35336}',
        b'{"dice": "35336", "rules": []}',
        b'{"dice": "35336", "card": 3}',
        b'{"dice": "35336", "card": {"ones": true}}',
        b'{"dice": "35336", "card": {"ones": 1, "ones": 2}}',
        b'{"dice": "35336", "rolls_left": 1.0}',
    ],
)
def test_a_bad_line_in_a_batch_is_answered_and_the_rest_go_on(run, bad):
    status, out, err = run("advise --batch", b"\n" + bad + b'\n{"dice": "35336"}\n')
    refused, answered = map(json.loads, out.splitlines())
    assert status == 2
    assert err == f"doorserver: line 2: {refused['error']}\n"
    assert answered["points"]["threes"] == 9
