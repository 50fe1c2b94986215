"""The table files, and the background builder."""

import subprocess
import sys

import pytest
from attrs import evolve

from doorserver.errors import Failure
from doorserver.rules.rulesets import CLASSIC
from doorserver.solver.tables import build, load, path_of

DAMAGE = {
    "empty": lambda good: b"",
    "cut in its header": lambda good: good[:40],
    "cut short": lambda good: good[:-1],
    "a bit flipped in the means": lambda good: good[:99] + bytes([good[99] ^ 1]) + good[100:],
    "a bit flipped in the endgame": lambda good: good[:-1] + bytes([good[-1] ^ 1]),
    "an older format": lambda good: good.replace(b"table 3", b"table 2", 1),
}


def quietly(fraction):
    pass


def builder(*argv):
    command = [sys.executable, "-m", "doorserver.solver.build", *map(str, argv)]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_missing_table_does_not_load(tmp_path):
    assert load(CLASSIC, tmp_path / "nowhere") is None


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_does_not_load_until_it_is_rebuilt(tmp_path, damage):
    built = build(CLASSIC, tmp_path, quietly)
    path = path_of(CLASSIC, tmp_path)
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert load(CLASSIC, tmp_path) is None

    build(CLASSIC, tmp_path, quietly)
    assert load(CLASSIC, tmp_path).par == built.par


def test_a_table_is_stale_once_a_box_scores_differently(solved):
    richer = evolve(CLASSIC.boxes[-1], score=lambda dice: sum(dice) + 1)
    assert load(evolve(CLASSIC, title="Renamed"), solved) is not None
    assert load(evolve(CLASSIC, boxes=(*CLASSIC.boxes[:-1], richer)), solved) is None


def test_a_table_is_stale_once_the_bonus_changes(solved, tables):
    assert load(evolve(tables["yachtzee"].rules, bonus=36), solved) is None


def test_progress_rises_and_reaches_one_only_when_the_table_loads(tmp_path):
    seen = []
    build(CLASSIC, tmp_path, lambda done: seen.append((done, bool(load(CLASSIC, tmp_path)))))
    assert seen == sorted(seen)
    assert seen[-1] == (1, True)
    assert 0 < seen[0][0] < seen[-2][0] < 1


def test_a_build_clears_the_draft_of_one_that_was_killed(tmp_path):
    (tmp_path / "classic.table.abc.tmp").write_bytes(b"half")
    build(CLASSIC, tmp_path, quietly)
    assert [path.name for path in tmp_path.iterdir()] == ["classic.table"]


def test_a_table_that_cannot_be_stored_fails_and_leaves_no_draft(tmp_path):
    path_of(CLASSIC, tmp_path).mkdir()
    with pytest.raises(Failure, match="cannot write to"):
        build(CLASSIC, tmp_path, quietly)
    assert [path.name for path in tmp_path.iterdir()] == ["classic.table"]


def test_the_builder_reports_its_progress_then_done(tmp_path):
    result = builder(tmp_path / "new", "classic")
    *steps, last = (line.split() for line in result.stdout.splitlines())
    assert (result.returncode, result.stderr, last) == (0, "", ["classic", "done"])
    assert all(name == "classic" and 0 < float(done) <= 1 for name, done in steps)
    assert steps[-1] == ["classic", "1.00"]
    assert load(CLASSIC, tmp_path / "new")


def test_the_builder_refuses_unknown_rules_in_one_line_before_it_starts(tmp_path):
    result = builder(tmp_path, "classic", "poker")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "unknown rules 'poker'; choose from yachtzee, amiga, classic, yatzy\n"
