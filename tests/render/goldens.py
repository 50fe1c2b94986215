"""What a rendering is known to give. After a change that is meant, run with GOLDEN=write."""

import os
from pathlib import Path


def check_golden(rendering, name, text):
    path = Path(__file__).parent / "golden" / rendering / name
    if os.environ.get("GOLDEN") == "write":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")
