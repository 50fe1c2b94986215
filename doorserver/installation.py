"""How to run this installation in a new process."""

import sys

COMMAND = (sys.executable, "-P", "-m", "doorserver")
