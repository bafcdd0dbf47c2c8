"""Comparing what Java gave with what Python gave, and showing either.

A snapshot is JSON. Null, booleans, numbers and text stand as they are, and all else is a list that begins with a tag:

    ["list" | "set" | "bytes", size, the first items]    ["map", size, the first entries, each a list of two]
    ["object", class, {field: snapshot}]                 ["enum", class, name, ordinal or value, {field: snapshot}]
    ["long" | "byte", a negative number]                 ["float", a number of 32 bits]
    ["char" | "decimal" | "date" | "time", text]         ["instant" | "duration", seconds]
    ["opaque", class]    ["huge"], a whole number too long to send    ["cut"], where a snapshot has reached its limit
"""

import datetime
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from clonelint.verify import java_source, python_source
from clonelint.verify.names import key, words

Snapshot = Any

# Ways in which ports commonly depart from their originals. They are shown, folded, and fail nothing.
NULL_OR_SENTINEL = "one gives null or None where the other gives -1, NaN or something empty"
OTHER_TYPE = "the results are of different types"
ROUNDING = "the results differ in their last digits"
ORDER = "the same items come in another order"
WORDING = "a message is in other words"

_CLOSE, _NEARLY_CLOSE, _CLOSE_IN_32_BITS, _TINY = 1e-9, 1e-6, 1e-4, 1e-12
_MOST_MISMATCHES, _MOST_SHOWN, _MOST_PERMUTED = 8, 8, 8
_COLLECTIONS = ("list", "set", "bytes", "map")
_SENTINELS = (-1, "", -(2**31), 2**31 - 1)
_MESSAGE_WORDS = frozenset(("message", "msg", "reason", "exception", "error"))


class Field(NamedTuple):
    owner: str  # Java's class
    java: str
    python: str


class Place(NamedTuple):
    """Where in a value: the code that leads there in each language, and the innermost field on the way."""

    java: str = ""
    python: str = ""
    field: Field | None = None

    def item(self, index: str) -> "Place":
        return Place(f"{self.java}[{index}]", f"{self.python}[{index}]", self.field)


class Mismatch(NamedTuple):
    place: Place
    java: Snapshot
    python: Snapshot
    convention: str = ""


class Matcher:
    """Walks two snapshots. What has another form on each side is passed over, as are fields without a twin."""

    def __init__(self, proven: set[Field]) -> None:
        """`proven` gains each field that holds the same value on both sides, other than a default."""
        self.mismatches: list[Mismatch] = []
        self.compared = 0
        self._proven = proven

    def match(self, java: Snapshot, python: Snapshot, place: Place = Place()) -> None:  # noqa: B008 (it is immutable)
        one, other = tag(java), tag(python)
        if "cut" in (one, other):
            return
        if java == python and one != "opaque":
            self._agree(java, place)
        elif java is None or python is None:
            self._differ(java, python, place, NULL_OR_SENTINEL if _is_sentinel(java) or _is_sentinel(python) else "")
        elif "enum" in (one, other):
            self._enums(java, python, place)
        elif one == other == "object":
            self._objects(java, python, place)
        elif one in _COLLECTIONS and other in _COLLECTIONS:
            self._collections(java, python, place)
        elif one == "list" and isinstance(python, str) and all(tag(item) == "char" for item in java[2]):
            self.match("".join(item[1] for item in java[2]), python[: len(java[2])] if _is_cut(java) else python, place)
        elif one in _SCALARS and other in _SCALARS:
            self._scalars(java, python, place)
        elif one == "object" and other == "list" and len(java[2]) == python[1]:  # a record, and a tuple
            for at, (name, value) in enumerate(java[2].items()):
                field = Field(java[1], name, "")
                self.match(value, python[2][at], Place(f"{place.java}.{name}", f"{place.python}[{at}]", field))
        elif isinstance(java, bool):
            self._differ(
                java, python, place, OTHER_TYPE if java == (other not in _COLLECTIONS or python[1] > 0) else ""
            )
        elif not place.field and (one in _SCALARS or other in _SCALARS) and "opaque" not in (one, other):
            self._differ(java, python, place, OTHER_TYPE)

    def _agree(self, value: Snapshot, place: Place) -> None:
        self.compared += 1
        if place.field and value and not _is_sentinel(value):
            self._proven.add(place.field)

    def _differ(self, java: Snapshot, python: Snapshot, place: Place, convention: str = "") -> None:
        is_new = not place.field or all(one.place.field != place.field for one in self.mismatches)
        if is_new and (place.field or len(self.mismatches) < _MOST_MISMATCHES):
            self.mismatches.append(Mismatch(place, java, python, convention))

    def _scalars(self, java: Snapshot, python: Snapshot, place: Place) -> None:
        one, other = plain(java), plain(python)
        if tag(java) == "char" and isinstance(other, int):
            one = ord(one)
        if isinstance(one, str) and isinstance(other, str):
            is_message = place.field and are_messages(place.field.java, one, other)
            convention = None if one == other else WORDING if is_message else ""
        elif isinstance(one, str) or isinstance(other, str):
            is_truthy = isinstance(one, bool) and one == bool(other)
            convention = OTHER_TYPE if is_truthy or place.field or str(one) == str(other) else ""
        elif tag(java) in ("instant", "duration") and not tag(python) and _numbers("", one * 1000, other) is None:
            convention = OTHER_TYPE if one else None  # the port counts milliseconds
        else:
            convention = _numbers(tag(java), one, other)
        if convention is None:
            self._agree(one, place)
        else:
            self._differ(java, python, place, convention)

    def _enums(self, java: Snapshot, python: Snapshot, place: Place) -> None:
        ours, theirs = _aliases(java), _aliases(python)
        are_both = tag(java) == tag(python)
        if ours[0] == theirs[0] if are_both else any(one in theirs for one in ours):
            self._agree(True, place)
        elif are_both and theirs[1] not in ours[2:] and not (theirs[0] in ours[0] or ours[0] in theirs[0]):
            self._differ(java, python, place)

    def _objects(self, java: Snapshot, python: Snapshot, place: Place) -> None:
        fields = twin_fields(java[1], tuple(java[2]), tuple(python[2]))
        for field in fields:
            one, other = java[2][field.java], python[2][field.python]
            if one == other and tag(one) not in ("cut", "opaque"):
                self._agree(one, Place("", "", field))
            else:
                self.match(one, other, Place(f"{place.java}.{field.java}", f"{place.python}.{field.python}", field))
        if not fields:
            whole = place._replace(field=Field(java[1], "", next(iter(python[2]), "")))
            self._flattened(list(java[2].values()), list(python[2].values()), whole)

    def _flattened(self, java: Sequence[Snapshot], python: Sequence[Snapshot], place: Place) -> None:
        """For objects of numbers whose fields have other names: `x, y, z` may be one tuple."""
        ours, theirs = ([leaf for one in side for leaf in leaves(one)] for side in (java, python))
        are_numbers = all(tag(one) in _SCALARS and isinstance(plain(one), int | float) for one in (*ours, *theirs))
        if ours and are_numbers and len(ours) == len(theirs) and _objects_in(java) == _objects_in(python):
            inner = Matcher(set())
            inner._collections(["list", len(ours), ours], ["list", len(theirs), theirs], Place())
            if inner.mismatches:
                self._differ(["list", len(ours), ours], ["list", len(theirs), theirs], place)
            elif inner.compared:
                self._agree(any(ours), place)

    def _collections(self, java: Snapshot, python: Snapshot, place: Place) -> None:
        tags = tag(java), tag(python)
        if tags.count("map") == 1:
            return
        if java[1] != python[1]:
            self._differ(java, python, place)
        elif not java[1]:
            self._agree(None, place)
        elif "map" in tags or "set" in tags:
            self._unordered(java, python, place)
        else:
            before = len(self.mismatches)
            for at, (one, other) in enumerate(zip(java[2], python[2], strict=False)):
                self.match(one, other, place.item(str(at)))
            if len(self.mismatches) > before and not _is_cut(java) and _is_permutation(java[2], python[2]):
                del self.mismatches[before:]
                self._differ(java, python, place, ORDER)

    def _unordered(self, java: Snapshot, python: Snapshot, place: Place) -> None:
        """Items, or keys, that are objects can't be told apart by their snapshots, so only their number counts."""
        is_map = tag(java) == "map"
        if ["cut"] in (*java[2], *python[2]):
            return
        sides = [{_identity(one[2][0] if is_map else one): one for one in side[2]} for side in (java, python)]
        kinds = [{type(one) for one in side} for side in sides]
        if _is_cut(java) or None in sides[0] or None in sides[1] or kinds[0] != kinds[1]:
            self._agree(None, place)
        elif sides[0].keys() != sides[1].keys():
            self._differ(java, python, place)
        elif is_map:
            for identity, entry in sides[1].items():
                self.match(sides[0][identity][2][1], entry[2][1], place.item(shown(entry[2][0], 1)))
        else:
            self._agree(True, place)


_SCALARS = ("", "long", "byte", "float", "char", "decimal", "date", "time", "instant", "duration", "huge")


def tag(snapshot: Snapshot) -> str:
    """Empty for a scalar that stands as it is."""
    found: str = snapshot[0] if type(snapshot) is list else ""
    return found


def plain(snapshot: Snapshot) -> Any:
    """A scalar's value."""
    match tag(snapshot):
        case "":
            return snapshot
        case "huge":
            return 1 << 10_000
        case "decimal":
            return float(snapshot[1].replace("sNaN", "NaN"))
        case "time":
            return snapshot[1].removesuffix(":00") if len(snapshot[1]) == len("12:30:00") else snapshot[1]
    return snapshot[1]


def _numbers(kind: str, java: Any, python: Any) -> str | None:
    """None if they agree, or else the convention that they part by, if there is one."""
    if java == python or (java != java and python != python):
        return None
    if isinstance(java, int) and isinstance(python, int):
        is_unsigned = (kind, python - java) in (("long", 1 << 64), ("byte", 1 << 8))
        return None if is_unsigned else OTHER_TYPE if isinstance(java, bool) and java == bool(python) else ""
    if isinstance(java, int) and abs(java) < 1 << 53 and python == python and abs(python - java) > _NEARLY_CLOSE:
        return ""
    with suppress(OverflowError):
        if kind in ("instant", "duration"):
            return None if abs(java - python) < 0.001 else ""
        in_32_bits = kind == "float"
        tolerance = _CLOSE_IN_32_BITS if in_32_bits else _CLOSE
        if math.isclose(java, python, rel_tol=tolerance, abs_tol=_NEARLY_CLOSE if in_32_bits else _TINY):
            return None
        if math.isclose(java, python, rel_tol=tolerance * 1000, abs_tol=tolerance * 100):
            return ROUNDING
    return ""


def are_messages(name: str, java: Snapshot, python: Snapshot) -> bool:
    """Whether both are sentences, under a name that says they are for people to read."""
    are_sentences = all(isinstance(one, str) and one.strip().count(" ") > 1 for one in (java, python))
    return are_sentences and not _MESSAGE_WORDS.isdisjoint(words(name))


def _is_cut(collection: Snapshot) -> bool:
    return bool(collection[1] > len(collection[2]))


def _is_sentinel(value: Snapshot) -> bool:
    if tag(value) in _COLLECTIONS:
        return not value[1]
    return tag(value) in _SCALARS and (value is False or (one := plain(value)) in _SENTINELS or one != one)


def _aliases(value: Snapshot) -> list[Any]:
    """What a port may use for an enum's constant: its name, its ordinal or value, or one of its fields."""
    parts = [value[2], value[3], *value[4].values()] if tag(value) == "enum" else [value]
    return [key(one) if isinstance(one, str) else one for one in parts]


@cache
def twin_fields(owner: str, java: tuple[str, ...], python: tuple[str, ...]) -> list[Field]:
    theirs = {key(name): name for name in reversed(python)}
    keys = ((name, key(name[1:] if name[0] == "m" and name[1:2].isupper() else name)) for name in java)
    return [Field(owner, name, theirs[found]) for name, found in keys if found in theirs]


def leaves(value: Snapshot) -> Iterator[Snapshot]:
    if tag(value) in ("list", "object"):
        for one in value[2].values() if tag(value) == "object" else value[2]:
            yield from leaves(one)
    else:
        yield value


def _objects_in(values: Sequence[Snapshot]) -> int:
    return sum(_objects_in(one[2]) if tag(one) == "list" else tag(one) == "object" for one in values)


def _identity(value: Snapshot) -> Any:
    """What stands for an item in a set, the same on both sides, if anything does."""
    if tag(value) == "enum":
        return key(value[2])
    if tag(value) == "list":
        return None if None in (parts := tuple(map(_identity, value[2]))) else parts
    return plain(value) if tag(value) in _SCALARS else None


def _is_permutation(java: Sequence[Snapshot], python: Sequence[Snapshot]) -> bool:
    identities = [[_identity(one) for one in side] for side in (java, python)]
    if None not in (*identities[0], *identities[1]):
        return sorted(map(repr, identities[0])) == sorted(map(repr, identities[1]))
    rest = list(python) if len(python) <= _MOST_PERMUTED else []
    for one in java:
        if (at := next((at for at, other in enumerate(rest) if _are_equal(one, other)), None)) is None:
            return False
        del rest[at]
    return True


def _are_equal(java: Snapshot, python: Snapshot) -> bool:
    matcher = Matcher(set())
    matcher.match(java, python)
    return matcher.compared > 0 and not matcher.mismatches


def shown(value: Snapshot, side: int, depth: int = 0) -> str:
    """As that side's language would write it, and shortened."""
    kind = tag(value)
    if kind in _COLLECTIONS:
        parts = (one[2] if kind == "map" and tag(one) == "list" else [one] for one in value[2][:_MOST_SHOWN])
        items = [": ".join(shown(one, side, depth + 1) for one in part) for part in parts]
        listed = ", ".join([*items, *[f"... {value[1]} in all"] * (value[1] > len(items))])
        return f"[{listed}]" if kind in ("list", "bytes") else f"{{{listed}}}"
    if kind == "object":
        fields: Mapping[str, Snapshot] = {} if depth > 1 else value[2]
        listed = ", ".join(f"{name}={shown(one, side, depth + 1)}" for name, one in list(fields.items())[:_MOST_SHOWN])
        return f"{_simple(value[1])}({listed or '...' * bool(value[2])})"
    if kind == "enum":
        return f"{_simple(value[1])}.{value[2]}"
    if kind in ("cut", "huge", "opaque"):
        return {"cut": "...", "huge": "a number of thousands of digits"}.get(kind) or f"a {value[1]}"
    if kind == "instant":
        with suppress(OverflowError):
            return (datetime.datetime(1970, 1, 1) + datetime.timedelta(seconds=value[1])).isoformat() + "Z"
    if kind:
        return java_source.quoted(value[1], "'") if kind == "char" else f"{value[1]}{' s' * (kind == 'duration')}"
    if side == 0 and isinstance(value, str):
        return java_source.quoted(value)
    if side == 0 and not (isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf):
        return {"None": "null", "nan": "NaN"}.get(str(value)) or str(value).lower().replace("inf", "Infinity")
    return repr(value) if isinstance(value, float) else python_source.literal(value)


def _simple(name: str) -> str:
    return name.rpartition(".")[2].rpartition("$")[2]
