"""That `python -m bench.waits` times every command."""

from bench.waits import commands


def test_every_command_and_action_is_timed():
    assert commands.left_out() == []


def test_an_action_that_is_not_timed_is_named(monkeypatch):
    others = [line for line in commands.COMMANDS if not line.startswith("admin ban ")]
    monkeypatch.setattr(commands, "COMMANDS", others)
    assert commands.left_out() == ["admin ban"]
