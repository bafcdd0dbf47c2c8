"""The objects that both sides have made alike, for use in later calls."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from random import Random
from typing import Any, NamedTuple

from clonelint.verify.calls import JavaMember, Made
from clonelint.verify.catalog import Catalog
from clonelint.verify.domains import Domains
from clonelint.verify.snapshots import Snapshot, leaves, tag
from clonelint.verify.trials import Lab, Taints, Trial

_MOST_ALIKE = 40  # objects that are kept of one class and one origin
_LONGEST_CHAIN = 8  # calls that make an object
_MOST_SCALARS = 12


class Entry(NamedTuple):
    value: Made
    cost: tuple[int, int]  # the fields in which its sides differ, and roughly the steps that make it
    class_name: str
    scalars: list[Any]  # in its state, which are likely arguments for its methods


class Pool:
    def __init__(self, lab: Lab, catalog: Catalog, domains: Domains, seed: int) -> None:
        self._domains = domains
        self._fewest_faults: dict[str, int] = {}
        self._lab, self._catalog, self._random = lab, catalog, Random(seed)
        # By whether they are ordinary, then by class, then by origin, so that a rare way to make one gets its turn.
        self._entries: dict[bool, dict[str, dict[Hashable, list[Entry]]]] = {True: {}, False: {}}
        self._special: dict[str, list[Made]] = defaultdict(list)  # by class
        self._states: set[tuple[bool, int]] = set()
        self._fitting: dict[tuple[Hashable, bool], tuple[int, list[str]]] = defaultdict(lambda: (0, []))

    def add(self, trial: Trial, is_ordinary: bool, is_novel: bool) -> None:
        """`is_novel` says that the call ran new lines."""
        if trial.call.length > _LONGEST_CHAIN:
            return
        for made, java, python in _objects(trial):
            taints = trial.taints_of(made.part)
            state = is_ordinary, hash(repr(java))
            if tag(java) == tag(python) == "object" and state not in self._states and self._is_fit(java[1], taints):
                self._states.add(state)
                if is_ordinary:
                    self._domains.observe(trial.call, java)
                self._lab.known[made] = taints
                if is_ordinary and _is_plain(made) and not (made.call.operands and any(leaves(java))):
                    self._special[java[1]].append(made)
                origin = trial.call.subject, is_novel
                alike = self._entries[is_ordinary].setdefault(java[1], {}).setdefault(origin, [])
                cost = len(taints), trial.java["steps"].bit_length() // 3
                alike.append(Entry(made, cost, java[1], list(_scalars(java))[:_MOST_SCALARS]))
                if len(alike) > _MOST_ALIKE:
                    del alike[self._random.randrange(len(alike))]

    def _is_fit(self, name: str, taints: Taints) -> bool:
        """An object whose sides differ in a field that agrees elsewhere serves only while there is no better one."""
        faults = len(self._lab.proven.intersection(taints))
        self._fewest_faults[name] = min(faults, self._fewest_faults.get(name, faults))
        return faults == self._fewest_faults[name]

    def plainest(self, name: str) -> list[Made]:
        """Objects of that very class that one call makes, by each of the ways to make one."""
        origins = self._entries[True].get(name, {}).values()
        return [
            one.value for alike in origins if _is_plain(alike[0].value) for one in alike[:4] if _is_plain(one.value)
        ]

    def special(self, method: JavaMember) -> list[Made]:
        """Its receivers that need no arguments, such as `empty()`, or hold only zeros. Special cases hide there."""
        return [made for name, own in self._special.items() if self._catalog.inherits(name, method) for made in own]

    def argument(self, type_name: str, random: Random, is_wide: bool) -> Entry | None:
        return self._draw(type_name, lambda name: self._catalog.is_instance(name, type_name), random, is_wide)

    def receiver(self, method: JavaMember, random: Random, is_wide: bool) -> Entry | None:
        wanted = method.owner.name, method.key
        return self._draw(wanted, lambda name: self._catalog.inherits(name, method), random, is_wide)

    def _draw(self, wanted: Hashable, fits: Callable[[str], bool], random: Random, is_wide: bool) -> Entry | None:
        """The cheaper of two."""
        for is_ordinary in (not is_wide, is_wide):
            by_class = self._entries[is_ordinary]
            checked, names = self._fitting[wanted, is_ordinary]
            if checked < len(by_class):
                names = names + list(filter(fits, list(by_class)[checked:]))
                self._fitting[wanted, is_ordinary] = len(by_class), names
            if names:
                origins = list(by_class[random.choice(names)].values())
                return min((random.choice(random.choice(origins)) for _ in range(2)), key=lambda entry: entry.cost)
        return None


def _is_plain(made: Made) -> bool:
    return made.part == "result" and made.call.length == 1


def _objects(trial: Trial) -> Iterator[tuple[Made, Snapshot, Snapshot]]:
    subject, (java, python) = trial.call.subject, (one["value"] for one in trial.answers)
    is_indexed = subject.java.result.kind == "array" or subject.java.result.source.endswith("List")
    if tag(java) == "object":
        yield Made(trial.call), java, python
    elif is_indexed and tag(java) == tag(python) == "list" and java[2] and python[2]:
        yield Made(trial.call, "first"), java[2][0], python[2][0]
    receiver = trial.call.operands[0] if subject.has_receiver else None
    if isinstance(receiver, Made) and receiver.call.subject.java.kind != "field":  # nobody changes a shared constant
        yield Made(trial.call, "receiver"), trial.java["operands"][0], trial.python["operands"][0]


def _scalars(value: Snapshot, depth: int = 0) -> Iterator[Any]:
    if tag(value) in ("object", "list", "set", "map") and depth < 4:
        for one in value[2].values() if tag(value) == "object" else value[2][:4]:
            yield from _scalars(one, depth + 1)
    elif type(value) in (int, str) and value != "":
        yield value
