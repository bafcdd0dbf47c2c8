"""`python -m clonelint`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the current folder, where the scanned code's modules would shadow the ones that we import

    from clonelint.cli import run

    run()
