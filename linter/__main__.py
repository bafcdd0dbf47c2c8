"""The `clonelint` program, and `python -m clonelint`."""

import gc
import os
import sys


def run() -> int:
    """The process lives too briefly to gain from frequent or last-minute garbage collection."""
    gc.set_threshold(1_000_000)
    try:
        from clonelint.cli import main
    except KeyboardInterrupt:  # before `main` is there to catch it
        return 130
    code = main()
    gc.freeze()
    return code


if __name__ == "__main__":
    if sys.path[0] == os.getcwd():  # noqa: PTH109 (importing pathlib from there is what this prevents)
        del sys.path[0]  # where the scanned code's modules would shadow the ones that we import
    sys.exit(run())
