"""`python -m doorserver`."""

import sys

from doorserver.cli import main

sys.exit(main())
