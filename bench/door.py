"""What one caller's door costs, against an empty Python: `python -m bench.door`. Needs Linux.

The server is already running, in a process of its own, and its work is not counted. A joined
door calls it as a hub; the last kind also fetches the bulletins as its caller leaves.
"""

import argparse
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

COMMAND = (sys.executable, "-m", "doorserver")
DROP_FILE = "0\n-1\n38400\nBench\n1\nNora Quill\nSalty\n50\n60\n1\n1\n"


class Run(NamedTuple):
    seconds: float  # of CPU, from start to exit
    megabytes: float = 0
    exit_seconds: float = 0  # from the hang-up


def _cpu(process: subprocess.Popen) -> float:
    _, process.returncode, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime


def _empty() -> Run:
    return Run(_cpu(subprocess.Popen([sys.executable, "-c", "pass"])))


def _door(drop: Path, places: list[str]) -> Run:
    """To the first screen, and then a hang-up."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        command = [*COMMAND, "door", str(drop), *places]
        process = subprocess.Popen(command, stdin=theirs, stdout=theirs)
        ours.settimeout(30)
        heard = b""
        while b"Welcome aboard" not in heard:
            heard += ours.recv(65536)
        # Not `ru_maxrss`, which counts the parent's memory from before the exec.
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        hung_up = time.monotonic()
    return Run(_cpu(process), int(peak[1]) * 1024 / 1e6, time.monotonic() - hung_up)


@contextmanager
def hub_in(home: Path) -> Iterator[int]:
    """A server on `bench.toml` there. Yields the port of its hub."""
    for variable in ("DOORSERVER_CONFIG", "DOORSERVER_DATA", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)
    (home / "bench.toml").write_text(
        '[board]\ndata = "doorserver"\n[log]\nlevel = "error"\n'
        "[telnet]\nenabled = false\n[hub]\nenabled = true\nport = 0\n"
    )
    serve = [*COMMAND, "serve", "--config", home / "bench.toml"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            yield int(server.stdout.readline().rpartition(b":")[2])
        finally:
            server.terminate()


def join(home: Path, tag: str, port: int, config: str = "") -> list[str]:
    """Has a new board join that hub, and returns the flags for its door."""
    (home / f"{tag}.toml").write_text(f'[board]\ndata = "{tag}"\n{config}')
    places = ["--config", str(home / f"{tag}.toml")]
    invite = [*COMMAND, "admin", "invite", tag, "--address", f"127.0.0.1:{port}"]
    line = subprocess.run([*invite, "--config", home / "bench.toml"], capture_output=True).stdout
    subprocess.run([*COMMAND, "join", "-", *places], input=line, capture_output=True, check=True)
    return places


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.door", description=__doc__)
    parser.add_argument("--runs", type=int, default=21, metavar="N", help="take the median of N")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs is at least 1")
    with tempfile.TemporaryDirectory() as directory:
        home = Path(directory)
        os.environ.update(XDG_CONFIG_HOME=directory, XDG_DATA_HOME=directory)
        (drop := home / "door32.sys").write_text(DROP_FILE)
        with hub_in(home) as port:
            ways = {
                "no config": [],
                "--config": ["--config", str(home / "bench.toml")],
                "joined": join(home, "HBR", port),
                "bulletins": join(home, "COVE", port, '[bulletins]\ndirectory = "text"\n'),
            }
            rounds = [
                [_empty(), *(_door(drop, places) for places in ways.values())]
                for _ in range(args.runs)
            ]
    empty, *doors = (
        Run(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)
    )
    print(f"`python -c pass` takes {empty.seconds * 1000:.1f} ms of CPU")
    print("door       CPU ms  times (10 at most)  MB (20; joined, 25)  ms to exit")
    for name, run in zip(ways, doors, strict=True):
        print(
            f"{name:<10}{run.seconds * 1000:7.1f}{run.seconds / empty.seconds:20.1f}"
            f"{run.megabytes:21.1f}{run.exit_seconds * 1000:12.0f}"
        )


if __name__ == "__main__":
    main()
