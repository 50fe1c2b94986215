"""`doorserver dice-audit`."""

import json
import os
from collections import Counter

import pytest

from doorserver.cli import dice_audit, main


@pytest.fixture
def audit(tmp_path, capsys):
    def run(*options):
        places = ["--config", os.devnull, "--data", str(tmp_path / "data")]
        return main(["dice-audit", "--rolls", "200", *places, *options]), *capsys.readouterr()

    return run


def test_each_method_gets_a_histogram_and_the_bell_curve_an_answer(audit):
    status, out, err = audit("--seed", "yacht")
    assert (status, err) == (0, "")
    *methods, played, answer, _ = out.split("\n\n")
    assert [text.partition(":")[0] for text in methods] == ["fair", "plain", "rotated"]
    for text in methods:
        assert sum("###" in line for line in text.splitlines()) == 6
        assert "1,000 dice" in text
        assert text.endswith("no sign of bias.")
    assert "0 dice so far" in played
    assert "bell curve" in answer
    assert max(map(len, out.splitlines())) <= 79


def test_each_audit_is_new_and_its_seed_repeats_it(audit):
    first, second = (json.loads(audit("--json")[1]) for _ in range(2))
    assert first["methods"] != second["methods"]
    assert json.loads(audit("--json", "--seed", first["seed"])[1]) == first


def test_with_no_database_nothing_is_judged_and_nothing_is_made(audit, tmp_path):
    played = json.loads(audit("--json")[1])["played"]
    assert (played["dice"], played["p_value"], played["uniform"]) == (0, None, None)
    assert not (tmp_path / "data").exists()


def test_loaded_dice_in_play_are_called_uneven(audit, monkeypatch):
    loaded = Counter({1: 10, 2: 10, 3: 10, 4: 10, 5: 10, 6: 70})
    monkeypatch.setattr(dice_audit, "rolled_faces", lambda data: loaded)
    assert "120 dice, chi-square 150.00, p = 0.000: UNEVEN" in audit()[1]
    played = json.loads(audit("--json")[1])["played"]
    assert (played["counts"], played["uniform"]) == ([10, 10, 10, 10, 10, 70], False)


def test_a_damaged_database_gets_one_line(audit, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "doorserver.db").write_text("not a database\n" * 100)
    status, out, err = audit()
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "damaged" in err


@pytest.mark.parametrize("rolls", ["5", "1000001"])
def test_the_number_of_rolls_has_stated_limits(audit, rolls):
    assert audit("--rolls", rolls) == (2, "", "doorserver: --rolls must be from 6 to 1000000\n")
