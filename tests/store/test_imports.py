import subprocess
import sys

_EACH_FIRST = """
import importlib, pkgutil, sys
import doorserver.store

for module in pkgutil.iter_modules(doorserver.store.__path__, "doorserver.store."):
    for name in [name for name in sys.modules if name.startswith("doorserver.store")]:
        del sys.modules[name]
    importlib.import_module(module.name)
"""


def test_any_module_of_the_store_can_be_the_first_to_be_imported():
    subprocess.run([sys.executable, "-c", _EACH_FIRST], check=True, timeout=300)
