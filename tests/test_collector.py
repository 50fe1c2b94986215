"""The collector's pace follows the number of objects. Each test has a process of its own."""

import subprocess
import sys
from textwrap import indent

_COUNTING = """
import asyncio, gc, weakref
from doorserver.sysop.garbage import collect_garbage

class Ring:
    def __init__(self):
        self.me = self

async def main():
    collector = asyncio.create_task(collect_garbage(look_seconds=0))
    await asyncio.sleep(0)
    generations = []
    gc.callbacks.append(lambda phase, it: phase == "stop" and generations.append(it["generation"]))
{}
asyncio.run(main())
"""


def printed(script):
    command = [sys.executable, "-c", _COUNTING.format(indent(script, "    "))]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def test_a_crowd_that_grows_by_a_half_brings_no_collection_of_any_kind():
    script = """
crowd = [[] for _ in range(1_000_000)]
await asyncio.sleep(0)
print(generations.count(2))
generations.clear()
more = [[] for _ in range(500_000)]
await asyncio.sleep(0)
print(generations)
"""
    assert printed(script) == "1\n[]"


def test_cycles_on_an_empty_board_are_collected_with_nobody_asking():
    script = """
first = weakref.ref(Ring())
for _ in range(100_000):
    Ring()
print(first())
"""
    assert printed(script) == "None"


def test_cycles_that_lived_long_are_collected_before_they_double_the_memory():
    script = """
rings = [Ring() for _ in range(1_000_000)]
first = weakref.ref(rings[0])
del rings
print(first() is None)
await asyncio.sleep(0)
print(first() is None)
"""
    assert printed(script) == "False\nTrue"
