"""An ignore comment or annotation silences nothing.

Once its finding is gone, a suppression only hides the next real one. Delete it, or correct its code.

Example: the body was mended, and the comment stayed.

    def get_width(self):  # clonelint: ignore[CLN101]
        return self.width

Only the codes of rules that ran are judged. A bare `# noqa` may be there for another linter, and a suppression of
CLN202 or CLN203 waits for a change that is yet to come, so neither is reported.
"""

from clonelint.rules.catalog import UNUSED_SUPPRESSION, codes_of
from clonelint.rules.finding import Finding


def finding(path: str, line: int, column: int, selector: str, symbol: str) -> Finding:
    if codes_of(selector):
        message = f"unused suppression: there is no {'' if selector == 'ALL' else selector + ' '}finding to silence"
    elif selector:
        message = f"unused suppression: `{selector}` is not a rule's code"
    else:
        message = "unused suppression: write it as `clonelint: ignore[CODE]` or `clonelint: ignore-file[CODE]`"
    return Finding(path, line, column, UNUSED_SUPPRESSION, message, symbol=symbol)
