"""`python -m tools.fuzz PARSER [libFuzzer's flags]` fuzzes one parser. Needs `pip install atheris`.

What it learns, and any input that fails, is kept in a new temporary directory, which it names.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doorserver", "tools"]):
    from tools.fuzz.checks import CHECKS

checks = {check.__name__: check for check in CHECKS}
if not sys.argv[1:] or sys.argv[1] not in checks:
    sys.exit(f"name a parser: {', '.join(checks)}")
check, corpus = checks[sys.argv[1]], tempfile.mkdtemp(prefix=f"doorserver-fuzz-{sys.argv[1]}-")
for number, example in enumerate(CHECKS[check]):
    Path(corpus, f"example-{number}").write_bytes(example)
atheris.enabled_hooks.add("RegEx")
atheris.Setup([sys.argv[0], f"-artifact_prefix={corpus}/", corpus, *sys.argv[2:]], check)
atheris.Fuzz()
