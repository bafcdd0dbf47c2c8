"""Whether two flows of one function do the same."""

from functools import lru_cache

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.differences import Diff
from clonelint.rules.twins.differ.guards import inversions
from clonelint.rules.twins.flows.flow import Flow


class _Bijection:
    def __init__(self) -> None:
        self._forth: dict[object, object] = {}
        self._back: dict[object, object] = {}

    def admits(self, one: object, other: object) -> bool:
        return self._forth.setdefault(one, other) == other and self._back.setdefault(other, one) == one


@lru_cache(maxsize=16)
def is_same(old: Flow, new: Flow) -> bool:
    """The same steps under the same conditions, in the same order where that can matter. Raises TooLargeError."""
    if len(old.steps) != len(new.steps) or len(old.parameters) != len(new.parameters):
        return False
    diff, names = Diff(old, new, is_edit=True), _Bijection()

    def are_equal(a: Term, b: Term) -> bool:
        if a.kind == b.kind == "variable" and "shared" not in (a.note, b.note):
            return names.admits(a.label, b.label)
        return a[:2] == b[:2] and len(a.parts) == len(b.parts) and all(map(are_equal, a.parts, b.parts))

    if (
        len(diff.matches) < len(old.steps)
        or diff.misguarded
        or not all(map(names.admits, old.parameters, new.parameters))
    ):
        return False
    for (one, other), gaps, is_opposite in diff.matches:
        if gaps or is_opposite or len(one.regions) != len(other.regions) or not are_equal(one.term, other.term):
            return False
        if not all(names.admits(a, b) and a * b > 0 for a, b in zip(one.regions, other.regions, strict=True)):
            return False
    return not any(inversions(diff.flows, diff.matches, is_strict=True))
