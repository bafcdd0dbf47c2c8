"""What an edit did to all that isn't a step: types, modifiers, decorators, a class's header, imports and names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from clonelint.models.code import nodes as n
from clonelint.models.code.library import Library
from clonelint.models.code.tree import Expr, Node
from clonelint.models.code.types import Type
from clonelint.models.sides import SIDES
from clonelint.models.syntax.declarations import STAR
from clonelint.rules.index import Place
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.difference import Difference, Kind, in_order
from clonelint.rules.twins.drift.history import History, Version
from clonelint.rules.twins.drift.judging.verdict import HARMLESS, UNREVIEWED, Verdict
from clonelint.rules.twins.normalise.program import key
from clonelint.rules.twins.normalise.proof import is_equivalent


def of_declaration(version: Version, twins_words: Sequence[str] | set[str]) -> Iterator[Verdict]:
    """`twins_words` has the keys of the names in the twin's file. The member must be known."""
    (old, new), library = version.exact, version.history.now.program.library

    def drift(kind: Kind, shown: Node | None, cause: str) -> Verdict:
        nodes = in_order(version.side, shown if shown and shown.span[1] else new, None)
        return Verdict("drift", version.side, Difference(kind, costs.SLIP, nodes), f"{kind} {cause}")

    if _is_specially_renamed(version, library):
        yield drift("declaration", None, version.old_ref.name)
    elif _may_rebind(version):
        yield UNREVIEWED
    for before, after, shown in _retyped(old, new) if library.enforces_types else ():
        is_worse = before.is_whole != after.is_whole or after.bits < before.bits
        yield drift("type", shown, f"{before.name} {after.name}") if is_worse else UNREVIEWED
    was, now = old.declaration, new.declaration
    if was.shape != now.shape:
        yield UNREVIEWED
    is_variable = isinstance(new, n.Value) and not new.is_final
    if is_variable and ("static" in was.modifiers) != ("static" in now.modifiers):
        yield drift("declaration", None, "static")
    asks_runtime = any(one.is_library for test in (*was.conditions, *now.conditions) for one in test.all(n.Namespace))
    if was.conditions and now.conditions and _shapes(was.conditions) != _shapes(now.conditions) and not asks_runtime:
        yield drift("condition", now.conditions[0], "if")
    for decorator in _changed_decorators(was, now, library):
        yield drift("declaration", decorator if decorator in now.decorators else None, _name(decorator))
    for call in _rebound(old, new):
        yield drift("call", call, call.name)
    if isinstance(old, n.Header) and isinstance(new, n.Header):
        lost = [one for one in old.bases if _name(one) not in map(_name, new.bases) and key(_name(one)) in twins_words]
        if lost and not any(isinstance(one, n.Namespace) and one.is_library for one in lost):
            yield drift("declaration", next(iter(new.bases), None), _name(lost[0]))
        fresh = (one for one in new.components if one.name not in _names(old.components))
        yield from (drift("declaration", one, "component") for one in fresh if key(one.name) not in twins_words)
        is_ordered = any(key(name) in version.history.now.vocabulary(version.fate.path) for name in library.ordinals)
        for before_, after_, matters in (
            (old.components, new.components, True),
            (old.constants, new.constants, is_ordered),
        ):
            if _reorders(_names(before_), _names(after_), version):
                shown_ = after_[0].at((after_[0].span[0], after_[-1].span[1]))
                yield drift("order", shown_, "order") if matters else UNREVIEWED


def is_same_header(version: Version) -> bool:
    """Whether a class's header means the same, but for the constants that its enum gained at the end or lost."""
    old, new = version.exact
    if not isinstance(old, n.Header) or not isinstance(new, n.Header):
        return False
    before, after = (
        _names(old.constants),
        [version.history.now.program.renamed.get(one, one) for one in _names(new.constants)],
    )
    are_in_place = before[: len(after)] == after[: len(before)] and _names(old.components) == _names(new.components)
    is_typed = version.history.now.program.library.enforces_types
    return are_in_place and is_equivalent(replace(old, constants=()), replace(new, constants=()), is_typed)


def of_imports(history: History, path: str) -> Verdict:
    """A name that is bound anew alters the members that use it. What else may change their meaning is unreviewed."""
    versions = history.old_declarations(path), history.now.program.names.index.declarations(path)
    unnamed = [one and (one.package, {star for star in one.imports if star.alias == STAR}) for one in versions]
    return HARMLESS if unnamed[0] == unnamed[1] or not versions[0] else UNREVIEWED


def is_inherited(history: History, path: str, owner: str, name: str) -> bool:
    """Whether a base of the class has a member of that name."""
    index = history.now.program.names.index
    cls = index.class_at(Place(path, owner)) if owner else None
    return bool(cls and index.members_of(cls, name, inherited=True).found)


def _is_specially_renamed(version: Version, library: Library) -> bool:
    """Whether the runtime calls it by its old name, or by its new one."""
    names = {version.old_ref.name, version.new_ref.name}
    return len(names) > 1 and any(map(library.is_special, names))


def _may_rebind(version: Version) -> bool:
    """Whether it was renamed, and some code may still ask for its old name or get it under the new one."""
    old, new, history = version.old_ref, version.new_ref, version.history
    if old.name == new.name or (isinstance(version.new, n.Function) and version.new.is_constructor):
        return False
    overrides = any(is_inherited(history, new.path, new.owner, name) for name in (old.name, new.name))
    return overrides or bool(history.sources.mentioning(SIDES[version.side], [old.name]))


def _retyped(old: n.Form, new: n.Form) -> Iterator[tuple[Type, Type, Node]]:
    """The numbers whose types changed. A variable is known by its name, or by its place if it was renamed."""

    def numbers(form: n.Form) -> dict[str, tuple[Type, Node]]:
        own = form.result if isinstance(form, n.Function) else form.type if isinstance(form, n.Value) else None
        found: dict[str, tuple[Type, Node]] = {"": (own, form)} if own else {}
        for variable in form.all(n.Variable):
            found.setdefault(variable.name, (variable.type, variable))
        innermost = {name: (_element(kind), node) for name, (kind, node) in found.items() if "'" not in name}
        return {name: one for name, one in innermost.items() if one[0].is_number and one[0].bits}

    before, after = numbers(old), numbers(new)
    names = [(name, name) for name in before if name in after]
    if len(before) == len(after):
        known = {"", *(one.name for one in old.all(n.Variable))}
        names += [(a, b) for a, b in zip(before, after, strict=True) if a not in after and b not in known]
    for (was, _), (now, shown) in ((before[a], after[b]) for a, b in names):
        if (was.is_whole, was.bits) != (now.is_whole, now.bits):
            yield was, now, shown


def _element(kind: Type) -> Type:
    return _element(kind.item) if kind.name == "[]" else kind


def _changed_decorators(was: n.Declaration, now: n.Declaration, library: Library) -> list[Expr]:
    """Those that may change what code computes. A language with types runs no decorator by itself."""
    changed = [
        one
        for own, other in ((now, was), (was, now))
        for one in own.decorators
        if one.shape not in _shapes(other.decorators)
    ]
    acting = [one for one in changed if _name(one) not in library.idle_decorators and not library.enforces_types]
    return [one for one in acting if _name(one) != "dataclass" or isinstance(one, n.Call)]


def _rebound(old: n.Form, new: n.Form) -> list[n.Call]:
    """The calls that keep their name, and now go to another package of the standard library."""

    def standard(form: n.Form) -> dict[tuple[str, str], n.Call]:
        owners = ((call, call.owner) for call in form.all(n.Call))
        return {
            (call.name, owner.name): call
            for call, owner in owners
            if isinstance(owner, n.Namespace) and owner.is_library
        }

    before, after = standard(old), standard(new)
    meanings = {name: call.meaning for (name, home), call in before.items() if (name, home) not in after}
    return [
        call
        for at, call in after.items()
        if at not in before and meanings.get(call.name) not in (None, "", call.meaning)
    ]


def _reorders(before: list[str], after: list[str], version: Version) -> bool:
    after = [version.history.now.program.renamed.get(name, name) for name in after]
    return [name for name in before if name in after] != [name for name in after if name in before]


def _names(variables: Sequence[n.Variable]) -> list[str]:
    return [one.name for one in variables]


def _shapes(nodes: Sequence[Node]) -> list[str]:
    return [one.shape for one in nodes]


def _name(node: Node) -> str:
    return node.name.rpartition(".")[2] if isinstance(node, n.Field | n.Call | n.Namespace) else ""
