"""The door's twin modules. What `windows` does is tried by `tools/wine`."""

import ast
import subprocess
import sys
from pathlib import Path

from doorserver import door


def public_names(module):
    tree = ast.parse((Path(door.__file__).parent / f"{module}.py").read_text("utf-8"))
    names = set()
    for node in tree.body:
        match node:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]):
                names.add(name)
            case ast.ClassDef(name):
                names.add(name)
                names |= {it.name for it in node.body if isinstance(it, ast.FunctionDef)}
    return {name for name in names if not name.startswith("_")}


def test_windows_is_asked_for_just_what_unix_is():
    assert public_names("windows") == public_names("unix") > {"Channel", "give_back"}


def test_the_starter_loads_beside_the_connection_of_an_older_release():
    code = "import sys; sys.modules['doorserver.door.caller'] = None"
    code += "; import doorserver.door.starter"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
