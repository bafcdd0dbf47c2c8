"""A linter for misleading function names and for Java/Python twins that drift apart.

>>> import clonelint
>>> for finding in clonelint.scan(["src"]):
...     print(finding.path, finding.line, finding.code, finding.message)
"""

from typing import TYPE_CHECKING

from clonelint.models.errors import ClonelintError
from clonelint.rules.finding import Finding, Location

if TYPE_CHECKING:
    from clonelint.api import scan

__version__ = "0.3.0"
__all__ = ["ClonelintError", "Finding", "Location", "__version__", "scan"]

if not TYPE_CHECKING:

    def __getattr__(name):
        """`scan` is imported on first use, since every command and worker imports this package."""
        if name != "scan":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from clonelint.api import scan

        return scan
