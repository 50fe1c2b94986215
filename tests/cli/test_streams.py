"""Commands that are started with a standard stream closed, as some schedulers start them."""

import os
import subprocess

import pytest

from tests.harness.player import PATIENCE
from tests.harness.process import COMMAND, one_line


def without(descriptor, server, words):
    return subprocess.run(
        [*COMMAND, *words.split(), *server.places],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        preexec_fn=lambda: os.close(descriptor),
    )


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("admin uninvite HBR", 2, "needs --yes"),
        ("admin passwd Ann", 1, "no database"),
        ("join -", 2, "invitation"),
        ("verify", 1, "no games to check"),
    ],
)
def test_a_closed_standard_input_is_an_empty_one(server, words, status, said):
    one_line(without(0, server, words), status, said)


@pytest.mark.parametrize("words", ["scores", "admin ban 192.0.2.7"])
def test_a_command_succeeds_with_standard_output_closed(server, words):
    done = without(1, server, words)
    assert (done.returncode, done.stderr) == (0, "")


def test_with_standard_error_closed_no_complaint_gets_into_the_json(server):
    done = without(2, server, "admin status --json")
    assert (done.returncode, done.stdout) == (1, '{"running": false}\n')
