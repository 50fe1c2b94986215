"""How to run this installation in a new process."""

import os
import sys
from typing import NoReturn

COMMAND = (sys.executable, "-P", "-m", "doorserver")


def start_again() -> NoReturn:
    """Run this command line again, from the code that is now installed."""
    command = [*COMMAND, *sys.argv[1:]]
    if sys.platform == "win32":
        import subprocess

        # Its `execv` would split arguments at spaces, and look like an exit to a service manager.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
