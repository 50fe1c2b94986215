"""The collector's pace follows the number of objects. Each test has a process of its own."""

import subprocess
import sys

_COUNTING = """
import gc, weakref
from doorserver.cli.serve import pace_garbage_collection

class Ring:
    def __init__(self):
        self.me = self

pace_garbage_collection()
runs = []
gc.callbacks.append(lambda phase, _: phase == "stop" and runs.append(1))
"""


def printed(script):
    command = [sys.executable, "-c", _COUNTING + script]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def test_a_crowd_that_grows_by_a_tenth_brings_no_collection():
    script = """
crowd = [[] for _ in range(1_000_000)]
gc.collect()
runs.clear()
more = [[] for _ in range(100_000)]
print(len(runs))
"""
    assert printed(script) == "0"


def test_cycles_on_an_empty_board_are_collected_with_nobody_asking():
    script = """
first = weakref.ref(Ring())
for _ in range(100_000):
    Ring()
print(first())
"""
    assert printed(script) == "None"
