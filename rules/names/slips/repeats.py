"""Repeats: one slip that stands in several classes of one family is one finding."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from clonelint.rules.finding import Finding
from clonelint.rules.index import Index, Place
from clonelint.rules.rule import Project


def joined(project: Project, findings: Sequence[Finding]) -> list[Finding]:
    """The first of each family keeps its place, and has the others among its related ones."""
    alike = defaultdict(list)
    for finding in sorted(findings):
        alike[finding.message.partition(" (")[0]].append(finding)  # the reasons may differ
    families = (family for same in alike.values() for family in _families(same, project.once(Index, project)))
    return [_with_repeats(first, repeats) for first, *repeats in families]


def _families(findings: Sequence[Finding], index: Index) -> list[list[Finding]]:
    """Two classes are of one family if they share a supertype. Overloads in one class stay apart."""
    families: list[tuple[set[Hashable], set[Place], list[Finding]]] = []
    for finding in findings:
        place = Place(finding.path, finding.symbol.rpartition(".")[0])
        types = _supertypes(place, index) if len(findings) > 1 else set()
        family = next((one for one in families if one[0] & types and place not in one[1]), None)
        if not family:
            families.append(family := (types, set(), []))
        family[1].add(place)
        family[2].append(finding)
    return [members for _, _, members in families]


def _supertypes(place: Place, index: Index) -> set[Hashable]:
    if not (cls := index.class_at(place)) or not (declarations := index.declarations(place.path)):
        return set()
    classes, externals, _ = index.hierarchy(cls)
    return {*classes, *(one for one in externals if one.name not in declarations.scoping.empty_bases)}


def _with_repeats(first: Finding, repeats: Sequence[Finding]) -> Finding:
    if not repeats:
        return first
    count = "another class repeats" if len(repeats) == 1 else f"{len(repeats)} other classes repeat"
    places = (*first.related, *(one.places[0] for one in repeats))
    return first._replace(message=f"{first.message} [{count} this]", related=places)
