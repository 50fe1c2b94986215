r"""`python -m tools.wine PYTHON.EXE [pytest's flags]` runs this folder's tests under Wine.

They are not part of `make test`; on Windows itself they are `pytest tools/wine`. They need a 64-bit
Windows Python with the project's dependencies. From the checkout, with its own environment active,
this makes one and runs them:

    export WINEPREFIX=/tmp/wine
    WINEDLLOVERRIDES="mscoree,mshtml=" wine winecfg -v win10
    CONDA_OVERRIDE_WIN=10 micromamba create -y -p /tmp/winpy --platform win-64 \
      -c conda-forge python=3.11
    pip install --target /tmp/winpy/Lib/site-packages --platform win_amd64 --python-version 3.11 \
      --only-binary=:all: -c constraints.txt argon2-cffi attrs filelock numpy openskill \
      platformdirs telnetlib3 tqdm tzdata wcwidth ansicon blessed colorama jinxed pyte pytest \
      pytest-asyncio
    python -m tools.wine /tmp/winpy/python.exe
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from doorserver.link.installation import COMMAND

CHECKOUT = Path(__file__).parents[2]
# No offer to install .NET or a browser, no debugger's window, and the C library that numpy needs.
_OVERRIDES = "mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b"


@contextmanager
def hub_on_this_side() -> Iterator[str]:
    """Runs a hub on loopback, outside Wine, and gives an invitation to it."""
    with tempfile.TemporaryDirectory() as directory:
        config = Path(directory) / "doorserver.toml"
        config.write_text(
            "[log]\nlevel = 'error'\n[telnet]\nenabled = false\n[hub]\nenabled = true\nport = 0\n"
        )
        places = ["--config", config, "--data", Path(directory) / "data"]
        serve = [*COMMAND, "serve", *places]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as hub:
            try:
                if not (listening := hub.stdout.readline()):
                    sys.exit("the hub did not start")
                invite = ["admin", "invite", "WIN", "--address", listening.split()[-1]]
                yield subprocess.check_output([*COMMAND, *invite, *places], text=True).strip()
            finally:
                hub.terminate()


def main(argv: list[str]) -> int:
    if not argv or not Path(argv[0]).is_file():
        sys.exit("usage: python -m tools.wine PYTHON.EXE [pytest's flags]")
    if not shutil.which("wine"):
        sys.exit("wine is not installed")
    environment = {
        "PYTHONIOENCODING": "utf-8",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": _OVERRIDES,
        **os.environ,
    }
    subprocess.run(["wine", "--version"], env=environment, check=True)
    tests = ["-m", "pytest", "-p", "no:cacheprovider", "--tb=short", "tools/wine", *argv[1:]]
    # Through a pipe, as Python cannot start under Wine with its output in a Unix file.
    with (
        hub_on_this_side() as invitation,
        subprocess.Popen(
            ["wine", Path(argv[0]).absolute(), *tests],
            cwd=CHECKOUT,
            env=environment | {"HUB_INVITATION": invitation},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as run,
    ):
        while said := os.read(run.stdout.fileno(), 4096):
            os.write(1, said)
    return run.returncode


sys.exit(main(sys.argv[1:]))
