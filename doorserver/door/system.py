"""What a door asks of the operating system, from whichever of two twin modules suits it."""

import sys

if sys.platform == "win32":
    from doorserver.door import windows as system
else:
    from doorserver.door import unix as system

__all__ = ["system"]
