"""One side's code at one time: now, or as it was accepted."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Node, replace
from clonelint.models.memo import memo
from clonelint.models.twins.members import Record
from clonelint.models.words import split_name
from clonelint.rules.index import Place
from clonelint.rules.twins.normalise.resolving import Names, Resolver


class Ref(NamedTuple):
    """A member of a file."""

    path: str
    symbol: str

    @property
    def owner(self) -> str:
        return Record(self.symbol, "").owner

    @property
    def name(self) -> str:
        return Record(self.symbol, "").name


@memo(1 << 14)
def key(name: str) -> str:
    """What a name has in common with its counterparts: the same for `getLevel`, `_level` and `LEVEL`."""
    words = split_name(name.partition("'")[0])
    return "".join(words[1:] if len(words) > 1 and words[0] in ("get", "is") else words) or name


class Program:
    def __init__(
        self,
        names: Names,
        symbols: Callable[[str], Collection[str]],
        form: Callable[[Ref], n.Form | None],
        has_twin: Callable[[Ref], bool],
        renamed: Mapping[str, str] | None = None,
    ) -> None:
        """`symbols` lists a file's members. `renamed` leads from a name to the one that it is compared under."""
        self.names, self.library, self.form, self.has_twin = names, names.library, form, has_twin
        self._symbols, self.renamed = symbols, renamed or {}
        self._resolved: dict[Ref, n.Form | None] = {}
        self._owned: dict[str, dict[str, dict[str, list[Ref]]]] = {}

    def resolved(self, member: Ref) -> n.Form | None:
        if member not in self._resolved:
            form = self.form(member)
            resolver = Resolver(self.names, Place(member.path, member.owner))
            self._resolved[member] = form and resolver.resolve(form)
        return self._resolved[member]

    def members(self, path: str, owner: str) -> Mapping[str, list[Ref]]:
        """The members of a class, or of a file outside its classes, by name."""
        if path not in self._owned:
            self._owned[path] = defaultdict(dict)
            for member in (Ref(path, symbol) for symbol in self._symbols(path)):
                self._owned[path][member.owner].setdefault(member.name, []).append(member)
        return self._owned[path][owner]

    def find(self, target: n.Target) -> Ref | None:
        """The member that a name refers to. Overloads are told apart by their parameters."""
        found = self.members(target.path, target.owner).get(target.name, [])
        if len(found) > 1:
            found = [one for one in found if _parameters(self.form(one)) == target.parameters]
        return found[0] if len(found) == 1 else None

    def under_old_names(self, node: Node) -> Node:
        """A field, a callee or a class under the name that it is compared by."""
        if isinstance(node, n.Field | n.Call | n.Namespace):
            name = ".".join(self.renamed.get(part, part) for part in node.name.split("."))
            return node if name == node.name else replace(node, name=name)
        return node


def _parameters(form: n.Form | None) -> tuple[str, ...] | None:
    return tuple(one.variable.name for one in form.parameters) if isinstance(form, n.Function) else None
