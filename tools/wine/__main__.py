"""`python -m tools.wine PYTHON.EXE [pytest's flags]` runs this folder's tests under Wine.

docs/windows.md says how to make that Python.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
# No offer to install .NET or a browser, no debugger's window, and the C library that numpy needs.
_OVERRIDES = "mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b"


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
    with subprocess.Popen(
        ["wine", Path(argv[0]).absolute(), *tests],
        cwd=CHECKOUT,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as run:
        while said := os.read(run.stdout.fileno(), 4096):
            os.write(1, said)
    return run.returncode


sys.exit(main(sys.argv[1:]))
