"""The operations that the libraries' tables are written in, as plain Python."""

import copy
import heapq
import math
import re


def _text(*values):
    return "".join(map(str, values))


def _find(whole, item, start=0):
    return whole.find(item, start) if isinstance(whole, str) else whole.index(item) if item in whole else -1


def _split_pattern(text, pattern):
    parts = re.split(pattern, text)
    while text and parts and not parts[-1]:
        parts.pop()
    return parts


def _add(whole, item):
    (whole.add if isinstance(whole, set) else whole.append)(item)


def _add_all(whole, items):
    (whole.update if isinstance(whole, set | dict) else whole.extend)(items)


def _quotient(dividend, divisor):
    return abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1)


def _sorted_by(items, order, reverse=False):
    return sorted(items, key=order, reverse=reverse)


def _sort_by(items, order, reverse=False):
    items[:] = _sorted_by(items, order, reverse)


OPERATIONS = {
    **{one.__name__: one for one in (abs, min, max, sum, any, all, range, enumerate, zip, reversed, hash)},
    **{name: getattr(math, name) for name in ("floor", "ceil", "gcd", "sqrt", "exp", "log", "log10", "sin", "cos")},
    **{name: getattr(math, name) for name in ("tan", "asin", "acos", "atan", "atan2", "hypot", "radians", "degrees")},
    **{"lower": str.lower, "upper": str.upper, "strip": str.strip, "strip_start": str.lstrip, "strip_end": str.rstrip},
    **{"starts_with": str.startswith, "ends_with": str.endswith, "find_last": str.rfind, "replace": str.replace},
    **{"is_digit": str.isdigit, "is_letter": str.isalpha, "is_letter_or_digit": str.isalnum, "is_space": str.isspace},
    **{"is_lower": str.islower, "is_upper": str.isupper, "split": str.split, "split_cuts": str.split, "join": str.join},
    **{"keys": dict.keys, "values": dict.values, "items": dict.items, "lookup": dict.get, "encode": str.encode},
    **{"bit_count": int.bit_count, "bit_length": int.bit_length, "power_mod": pow, "parse_integer": int},
    **{
        "truncate": int,
        "round_half_even": round,
        "round_to": round,
        "to_fraction": float,
        "code_point": ord,
        "character": chr,
    },
    **{"length": len, "truth": bool, "text": _text, "elements": list, "each": list, "to_set": set},
    **{"deep_copy": copy.deepcopy, "heap_push": heapq.heappush, "heap_pop": heapq.heappop, "quotient": _quotient},
    **{"find": _find, "split_pattern": _split_pattern, "add": _add, "enqueue": _add, "add_all": _add_all},
    **{"sorted_by": _sorted_by, "sort_by": _sort_by},
    **dict.fromkeys(("view", "pattern"), lambda value: value),
    **dict.fromkeys(("add_first", "push_first"), lambda items, item: items.insert(0, item)),
    **dict.fromkeys(("remove_first", "pop_first", "dequeue"), lambda items: items.pop(0)),
    "round_half_up": lambda number: math.floor(number + 0.5),
    "sign": lambda number: (number > 0) - (number < 0),
    "compare": lambda one, other: (one > other) - (one < other),
    "remainder": lambda dividend, divisor: dividend - divisor * _quotient(dividend, divisor),
    "index_of": lambda whole, *where: whole.index(*where),
    "count": lambda whole, item: whole.count(item),
    "replace_pattern": lambda text, pattern, new: re.sub(pattern, new, text),
    "split_parts": lambda text, pattern, parts: (
        [text] if parts == 1 else re.split(pattern, text, maxsplit=max(parts - 1, 0))
    ),
    "matcher": lambda pattern, text: (pattern, text),
    "match_whole": lambda matcher: bool(re.fullmatch(*matcher)),
    "match_start": lambda matcher: bool(re.match(*matcher)),
    "match_anywhere": lambda matcher: bool(re.search(*matcher)),
    "copy": lambda whole: copy.copy(whole) if isinstance(whole, dict | set) else list(whole),
    "list_of": lambda *items: list(items),
    "set_of": lambda *items: set(items),
    "map_of": lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
    "filled": lambda size, item: [item] * size,
    "sorted": lambda items, reverse=False: sorted(items, reverse=reverse),
    "sort": lambda items, reverse=False: items.sort(reverse=reverse),
    "mapped": lambda items, function: list(map(function, items)),
    "filtered": lambda items, test: list(filter(test, items)),
    "first": next,
    "peek": lambda items: items[0],
    "put": lambda whole, key, value: whole.__setitem__(key, value),
    "insert": lambda items, at, item: items.insert(at, item),
    "remove_value": lambda items, item: items.remove(item),
    "remove_at": lambda whole, key: whole.pop(key),
    "remove_last": lambda items: items.pop(),
    "clear": lambda whole: whole.clear(),
    "reverse": lambda items: items.reverse(),
}
