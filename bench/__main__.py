"""Runs every benchmark, or those that are named: `python -m bench costs crowd`."""

import subprocess
import sys

ALL = (
    "costs",
    "crowd",
    "event",
    "waits",
    "door",
    "hub",
    "speech",
    "modem",
    "page",
    "backlog",
    "first_start",
    "soak",
    "monkey",
    "memory",
    "solver",
    "bots",
    "coach",
)

if unknown := set(sys.argv[1:]) - set(ALL):
    sys.exit(f"no benchmark is called {unknown.pop()}; there are {', '.join(ALL)}")
for name in sys.argv[1:] or ALL:
    print(f"\n== {name}", flush=True)
    if status := subprocess.call([sys.executable, "-m", f"bench.{name}"]):
        sys.exit(status)
