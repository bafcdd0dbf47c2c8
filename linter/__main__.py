"""The `clonelint` program, and `python -m clonelint`."""

import atexit
import gc
import os
import sys


def run() -> int:
    """The process lives too briefly to gain from frequent garbage collection, or from freeing its objects at last."""
    gc.set_threshold(4_000_000)
    codes: list[int] = []
    atexit.register(_leave, codes)  # before any library's handler, so that it runs after them
    try:
        from clonelint.cli import main
    except KeyboardInterrupt:  # before `main` is there to catch it
        return 130
    codes.append(main())
    return codes[0]


def _leave(codes: list[int]) -> None:
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except (OSError, ValueError):  # then Python ends as usual, and says what it could not write
        return
    if codes:
        os._exit(codes[0])


if __name__ == "__main__":
    if sys.path[0] == os.getcwd():  # noqa: PTH109 (importing pathlib from there is what this prevents)
        del sys.path[0]  # where the scanned code's modules would shadow the ones that we import
    sys.exit(run())
