"""Text that a regular expression matches. Random text seldom gets past one."""

import re
import string
import sys
import warnings
from functools import cache
from importlib import import_module
from random import Random
from typing import Any

_parser = import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse")

_LOOKS_LIKE_ONE = re.compile(r"\[.+]|\\[dws]|[.)][*+?]|\(.*\|")
_CLASSES = {"CATEGORY_DIGIT": string.digits, "CATEGORY_SPACE": " ", "CATEGORY_NOT_WORD": " -."}
_MOST_EXTRA_REPEATS, _MOST_REPEATS = 3, 40


@cache
def parsed(text: str) -> Any:
    """None unless it seems to be a regular expression."""
    if not _LOOKS_LIKE_ONE.search(text):
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _parser.parse(text)
    except (re.error, OverflowError, RecursionError):
        return None


def matching(pattern: Any, random: Random) -> str:
    """Assertions and references to groups are passed over, so it may not match after all."""
    return "".join(_piece(str(operation), argument, random) for operation, argument in pattern)[:200]


def _piece(operation: str, argument: Any, random: Random) -> str:
    match operation:
        case "LITERAL":
            return "" if 0xD800 <= argument <= 0xDFFF else chr(argument)
        case "RANGE":
            return _piece("LITERAL", random.randint(*argument), random)
        case "CATEGORY":
            return random.choice(_CLASSES.get(str(argument), string.ascii_letters))
        case "IN" if str(argument[0][0]) != "NEGATE":
            return matching([random.choice(argument)], random)
        case "IN" | "ANY" | "NOT_LITERAL":
            return random.choice("abcxyz019")
        case "BRANCH":
            return matching(random.choice(argument[1]), random)
        case "SUBPATTERN":
            return matching(argument[-1], random)
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            least, most, inner = argument
            times = min(random.randint(least, min(most, least + _MOST_EXTRA_REPEATS)), _MOST_REPEATS)
            return "".join(matching(inner, random) for _ in range(times))
    return ""
