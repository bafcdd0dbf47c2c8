"""What alignment compares: each function's words, shape, literals and comments."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from clonelint.models.analysis import Source
from clonelint.models.syntax.tree import KINDS, Aside, Tree
from clonelint.models.twins.members import Member, Profile, Value
from clonelint.models.words import split_name, split_text

_NAMED = frozenset({"name", "field", "call"})


def profiles(source: Source) -> list[Profile]:
    """One for each member, in source order."""
    tree, declared = source.tree, source.members
    scopes = {(scope.line, scope.column): scope for scope in tree.scopes if scope.kind == "function"}
    asides = sorted(tree.asides, key=lambda aside: aside.node)
    places = [aside.node for aside in asides]
    closures = [scopes.get((member.line, member.column)) for member in declared if member.kind == "closure"]
    functions = {(function.line, function.column): function for function in source.outline.functions}
    bases = {one.name: one.bases for one in source.outline.classes}
    found = []
    for member, values in declared.items():
        if member.is_function and (scope := scopes.get((member.line, member.column))):
            inside = asides[bisect_left(places, scope.start) : bisect_left(places, scope.stop)]
            nested = [inner for inner in closures if inner and scope.start < inner.start < scope.stop]
            foreign = {node for inner in nested for node in range(inner.start, inner.stop)}
            nodes = [node for node in range(scope.start, scope.stop) if node not in foreign]
            profile = _profile(member, values, tree, nodes, [one for one in inside if one.node not in foreign])
        else:
            profile = Profile(member, tuple(values), {})
        if member.kind == "function" and (function := functions.get((member.line, member.column))):
            habits = source.conventions
            profile = profile._replace(role=habits.role(function), other_names=habits.other_names(function))
        found.append(profile._replace(bases=bases.get(member.owner, ())))
    return found


def _profile(member: Member, values: Sequence[Value], tree: Tree, nodes: list[int], asides: Sequence[Aside]) -> Profile:
    kinds = {node: KINDS[tree.kinds[node]] for node in nodes}
    body = [node for node in nodes[1:] if kinds[node] != "parameter"]
    parameters = [tree.tokens[node] for node in nodes if kinds[node] == "parameter" and tree.parents[node] == nodes[0]]
    names = [split_name(tree.tokens[node]) for node in body if kinds[node] in _NAMED]
    strings = [value.value for value in values if isinstance(value.value, str)]
    bags = {
        "names": ["".join(name[1:] if name[:1] == ("get",) else name) for name in names],
        "words": [word for words in (*names, *map(split_text, strings)) for word in words],
        "shape": [term for node in body for term in (kinds[node], f"{kinds[tree.parents[node]]} {kinds[node]}")],
        "values": [str(value.value)[:200] for value in values],
        "comments": [word for aside in asides if aside.kind == "comment" for word in split_text(aside.text)],
        "signature": [
            *(word for name in parameters for word in split_name(name)),
            *(word for aside in asides if aside.kind == "type" for word in split_text(aside.text)),
        ],
    }
    bags["everything"] = [*bags["words"], *bags["comments"], *bags["signature"]]
    counts = {aspect: Counter(terms) for aspect, terms in bags.items()}
    return Profile(member, tuple(values), counts, len(parameters), len(body))
