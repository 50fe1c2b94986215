"""The server's background builder: `python -m doorserver.solver.build DIRECTORY RULES...`.

It prints lines of `RULES FRACTION`, then `RULES done` once that table can be loaded.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from doorserver.errors import Failure
from doorserver.rules.rulesets import RULESETS

_STEPS = 50
_THREAD_LIMITS = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def use_one_thread() -> None:
    """Limit numpy, before it is imported, to one thread. The solver gains nothing from more."""
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))


def _give_way() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        with suppress(OSError):
            os.nice(10)


def _reporter(name: str) -> Callable[[float], None]:
    told = 0

    def report(fraction: float) -> None:
        nonlocal told
        if (step := int(fraction * _STEPS)) > told:
            told = step
            print(f"{name} {step / _STEPS:.2f}", flush=True)

    return report


def _build(argv: list[str]) -> None:
    from doorserver.solver.tables import build

    if len(argv) < 2:
        raise Failure("usage: python -m doorserver.solver.build DIRECTORY RULES...")
    directory, *names = argv
    for name in names:
        if name not in RULESETS:
            raise Failure(f"unknown rules {name!r}; choose from {', '.join(RULESETS)}")
    for name in names:
        build(RULESETS[name], Path(directory), _reporter(name))
        print(f"{name} done", flush=True)


def main(argv: list[str]) -> int:
    use_one_thread()
    _give_way()
    try:
        _build(argv)
    except BrokenPipeError:
        # The server has gone. Python flushes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        reason = str(error) if isinstance(error, Failure) else repr(error)
        print(" ".join(reason.splitlines()), file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
