"""Resolving names. A file is parsed only when a name leads to it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, wraps
from operator import attrgetter
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from clonelint.models.analysis import Analysis, as_json
from clonelint.models.syntax.declarations import STAR, Declarations, Import, class_name, revived
from clonelint.rules.index.files import Namespace, Paths, folder_of, nearest
from clonelint.rules.index.symbols import Class, External, Hierarchy, Member, Members, Module, Place, Symbol

DECLARATIONS = Analysis("declarations", attrgetter("declarations"), as_json(revived), of_generated=True)

_LONGEST_CHAIN = 40  # of imports, aliases and bases that one name leads through
_CALL = "()"

P = ParamSpec("P")
T = TypeVar("T")


class Sources(Protocol):
    """The part of a `Project` that an index needs."""

    @property
    def reachable(self) -> Sequence[str]: ...

    def results(self, analysis: Analysis[T], paths: Iterable[str]) -> dict[str, T]: ...

    def once(self, compute: Callable[..., T], *arguments: object) -> T: ...


def _memoized(method: Callable[Concatenate["Index", P], T]) -> Callable[Concatenate["Index", P], T | None]:
    """A question that leads back to itself, or through too long a chain, gets None."""

    @wraps(method)
    def guarded(index: "Index", /, *arguments: P.args, **keywords: P.kwargs) -> T | None:
        if (key := (method, arguments)) not in index._known:
            if key in index._open or len(index._open) >= _LONGEST_CHAIN:
                return None
            index._open.add(key)
            try:
                index._known[key] = method(index, *arguments, **keywords)
            finally:
                index._open.remove(key)
        answer: T = index._known[key]
        return answer

    return guarded


class Index:
    """It holds for one run. Rules share one through `project.once(Index, project)`."""

    def __init__(self, project: Sources, declarations_of: Callable[[str], Declarations | None] | None = None) -> None:
        """`declarations_of` stands in for a file's own declarations, wherever it gives any."""
        self._project, self._declarations_of = project, declarations_of
        self._namespaces: dict[str, Namespace | None] = {}
        self._hierarchies: dict[Class, Hierarchy] = {}
        self._members: dict[Hashable, Members] = {}
        self._known: dict[Hashable, Any] = {}
        self._open: set[Hashable] = set()

    def resolve(self, dotted: str, place: Place) -> Symbol | None:
        """What a name means at a place, unless a local variable hides it.

        It may start at the current object, pass through typed fields, and hold calls without their arguments, as in
        `self.pool.engine().flush`. A call of a class stands for that class.
        """
        if not (file := self._namespace(place.path)):
            return None
        first, *rest = dotted.split(".")
        if first == file.scoping.parent:
            return self._inherited(place, rest)
        if first.removesuffix(_CALL) in file.scoping.receivers and place.owner:
            return self.follow(self.class_at(place), rest, place)
        symbol = self._in_scope(first.removesuffix(_CALL), place)
        if rest and not file.scoping.package_file and first.islower() and not isinstance(symbol, Class | Members):
            qualified = self._qualified(dotted, place.path)  # a full name needs no import
            if first in file.scoping.library_roots or isinstance(qualified, Class | Members):
                return qualified
        return self.follow(self._returned(symbol) if first.endswith(_CALL) else symbol, rest, place)

    def follow(self, symbol: Symbol | None, names: Iterable[str], place: Place) -> Symbol | None:
        """What `symbol.a.b` means, where it is written at `place`."""
        for name in names:
            if isinstance(symbol, Members):
                symbol = self._common_type(one for one in symbol.found if not one.declaration.is_function)
            symbol = self._attribute(symbol, name.removesuffix(_CALL), place.path) if symbol else None
            symbol = self._returned(symbol) if name.endswith(_CALL) else symbol
        return symbol

    @_memoized
    def resolve_type(self, written: str, place: Place) -> Class | External | None:
        """The class of a type as it is written, such as `Deque<T>` or `Optional["a.B"]`."""
        symbol = self.resolve(name, place) if (name := class_name(written)) else None
        if isinstance(symbol, Members):  # it may be an alias
            alias = symbol.found[0]
            is_alias = alias.declaration.kind == "constant" and alias.declaration.value
            return self.resolve_type(alias.declaration.value, alias.place) if is_alias else None
        return None if isinstance(symbol, Module) else symbol

    def type_of(self, member: Member) -> Class | External | None:
        """The class of a field's value, or of what a function returns."""
        return self.resolve_type(member.declaration.type, member.place)

    def class_at(self, place: Place) -> Class | None:
        file = self._namespace(place.path)
        return _only(file.classes.get(place.owner, ())) if file else None

    def declarations(self, path: str) -> Declarations | None:
        file = self._namespace(path)
        return file.declarations if file else None

    def bases(self, cls: Class) -> list[Class | External | None]:
        """Its direct supertypes, in the order in which they are written."""
        outside = Place(cls.path, cls.name.rpartition(".")[0])
        found = [self.resolve_type(base, outside) for base in cls.declaration.bases]
        return [None if base == cls else base for base in found]

    def hierarchy(self, cls: Class) -> Hierarchy:
        if cls not in self._hierarchies:
            self._hierarchies[cls] = self._linearised(cls)
        return self._hierarchies[cls]

    def members_of(self, holder: Class | Module, name: str | None = None, *, inherited: bool = False) -> Members:
        """Those of that name, or all, less the ones that are overridden. With `inherited`, only the supertypes'."""
        if self._open:  # the answer to a question within another may be cut short, so it is not kept
            return self._members_of(holder, name, inherited)
        if not (found := self._members.get(key := (holder, name, inherited))):
            found = self._members[key] = self._members_of(*key)
        return found

    def _members_of(self, holder: Class | Module, name: str | None, inherited: bool) -> Members:
        if not (file := self._namespace(holder.path)):
            return Members((), is_complete=False)
        if isinstance(holder, Module):
            is_complete = STAR not in file.imports and "__getattr__" not in file.members.get("", ())
            return Members(tuple(self._declared(Place(holder.path), name)), is_complete)
        classes, _, is_complete = self.hierarchy(holder)
        visible: dict[Hashable, Member] = {}
        for cls in classes[inherited:]:
            for member in self._declared(cls.place, name):
                if cls == holder or member.declaration.kind != "constructor" or not file.scoping.has_overloads:
                    visible.setdefault(_signature(member) if file.scoping.has_overloads else member.name, member)
        return Members(tuple(visible.values()), is_complete)

    def constructors(self, cls: Class) -> Members:
        members = self.members_of(cls)
        found = tuple(one for one in members.found if one.declaration.kind == "constructor")
        return Members(found, bool(found) or members.is_complete)

    @cached_property
    def _paths(self) -> Paths:
        return self._project.once(_paths_of, self._project)

    def _namespace(self, path: str) -> Namespace | None:
        if path not in self._namespaces:
            given = self._declarations_of(path) if self._declarations_of else None
            declarations = given or self._project.results(DECLARATIONS, [path]).get(path)
            self._namespaces[path] = Namespace(path, declarations) if declarations else None
        return self._namespaces[path]

    def _declared(self, place: Place, name: str | None) -> list[Member]:
        file = self._namespace(place.path)
        members = file.members.get(place.owner, {}) if file else {}
        return [one for same in members.values() for one in same] if name is None else members.get(name, [])

    def _linearised(self, cls: Class) -> Hierarchy:
        """Each class comes before its bases, and an earlier base before a later one."""
        order, seen, others = [], {cls}, []
        stack = [(cls, self.bases(cls))]
        while stack:
            current, bases = stack[-1]
            if not bases:
                order.append(current)
                stack.pop()
            elif not isinstance(base := bases.pop(), Class):
                others.append(base)
            elif base not in seen:
                seen.add(base)
                stack.append((base, self.bases(base)))
        file = self._namespace(cls.path)
        is_known = file and all(base and base.name in file.scoping.empty_bases for base in others)
        is_complete = bool(is_known) and not any(one.declaration.is_open for one in order)
        return Hierarchy(tuple(reversed(order)), tuple(dict.fromkeys(filter(None, reversed(others)))), is_complete)

    def _inherited(self, place: Place, names: list[str]) -> Symbol | None:
        if not (cls := self.class_at(place)):
            return None
        if not names:
            return next(iter(self.bases(cls)), None)
        members = self.members_of(cls, names[0].removesuffix(_CALL), inherited=True)
        symbol = members if members.found else None
        return self.follow(self._returned(symbol) if names[0].endswith(_CALL) else symbol, names[1:], place)

    def _returned(self, callee: Symbol | None) -> Class | External | None:
        if isinstance(callee, Members):
            return self._common_type(one for one in callee.found if one.declaration.is_function)
        return callee if isinstance(callee, Class) else None

    def _common_type(self, members: Iterable[Member]) -> Class | External | None:
        return _only(map(self.type_of, members))

    @_memoized
    def _in_scope(self, name: str, place: Place) -> Symbol | None:
        if not (file := self._namespace(place.path)):
            return None
        owner, may_be_inherited = place.owner, False
        while owner:
            if cls := self.class_at(Place(place.path, owner)):
                if file.scoping.sees_members and (symbol := self._in_class(cls, name)):
                    return symbol
                may_be_inherited |= file.scoping.sees_members and not self.hierarchy(cls).is_complete
            owner = owner.rpartition(".")[0]
        if self._is_bound(file, name):
            return self._binding(place.path, name)
        package = file.declarations.package
        if not file.scoping.package_file and (neighbour := self._class_in(package, name, place.path)):
            return neighbour
        found, unknown = self._from_stars(place.path, name)
        implied = file.declarations.implied.get(name)
        if found or (implied and not (unknown and file.scoping.package_file)):  # a module's star can hide a builtin
            return found or External(implied or "")
        may_be_class = file.scoping.sees_members and (name.istitle() or not (name[:1].islower() or name.isupper()))
        if implied or may_be_inherited or may_be_class or not (source := _only(unknown)):
            return None
        return External(f"{source.name}.{name}")

    @staticmethod
    def _is_bound(file: Namespace, name: str) -> bool:
        return name in file.classes or name in file.imports or name in file.members.get("", ())

    @_memoized
    def _binding(self, path: str, name: str) -> Symbol | None:
        """What a file's own declarations and single imports make of a name, if they agree."""
        if not (file := self._namespace(path)):
            return None
        meanings: list[Symbol | None] = [*file.classes.get(name, ())]
        meanings += [self._imported(one, path) for one in file.imports.get(name, ())]
        members = self._declared(Place(path), name)
        is_fallback = bool(meanings) and all(one.declaration.value == "None" for one in members)
        return _only([*meanings, Members(tuple(members))] if members and not is_fallback else meanings)

    def _from_stars(self, path: str, name: str) -> tuple[Symbol | None, list[External | None]]:
        """What a file's star imports make of a name, and else those of their sources whose names are not known."""
        unknown: list[External | None] = []
        waiting, seen = list(self._stars(path)), {path}
        while waiting:
            importer, star = waiting.pop()
            source = self._source(star, importer)
            if isinstance(source, Module):
                file = self._namespace(source.path)
                if source.path not in seen and file and _exports(file, name):
                    seen.add(source.path)
                    if self._is_bound(file, name):
                        return self._binding(source.path, name), []
                    waiting += self._stars(source.path)
            elif source and isinstance(found := self._attribute(source, name, importer), Class | Members):
                return found, []
            elif star.name and not isinstance(source, Class):
                unknown.append(source if isinstance(source, External) else None)
        return None, unknown

    def _stars(self, path: str) -> Iterator[tuple[str, Import]]:
        file = self._namespace(path)
        return ((path, star) for star in (file.imports.get(STAR, ()) if file else ()))

    def _imported(self, one: Import, path: str) -> Symbol | None:
        source = self._source(one, path)
        if one.level and not source and (file := self._namespace(path)):  # a package need not have a file
            found = self._paths.module_at(f"{_relative_stem(one, path)}/{one.name}".lstrip("/"), file.scoping)
            return Module(found) if found else None
        return self._attribute(source, one.name, path) if source and one.name else source

    def _source(self, one: Import, path: str) -> Symbol | None:
        if not (file := self._namespace(path)):
            return None
        if one.level:
            found = self._paths.module_at(_relative_stem(one, path), file.scoping)
            return Module(found) if found else None
        source = self._qualified(one.source, path)
        is_beside = isinstance(source, Module) and folder_of(source.path) == folder_of(path)
        return External(one.source) if one.is_standard and not is_beside and not isinstance(source, Class) else source

    @_memoized
    def _qualified(self, dotted: str, origin: str) -> Symbol | None:
        """What a full name means in the file `origin`."""
        if not (file := self._namespace(origin)):
            return None
        if file.scoping.package_file:
            if not (paths := [path for path in self._paths.modules(dotted, file.scoping) if path != origin]):
                return External(dotted)
            return Module(found) if (found := nearest(paths, origin)) else None
        parts = dotted.split(".")
        for at in range(1, len(parts)):
            if cls := self._class_in(".".join(parts[:at]), parts[at], origin):
                return self.follow(cls, parts[at + 1 :], Place(origin))
        return None if _CALL in dotted else External(dotted)

    @_memoized
    def _class_in(self, package: str, name: str, origin: str) -> Class | None:
        """The class that a file is named after. Its folder is its package's, unless no such file is."""
        if not (file := self._namespace(origin)):
            return None
        named = self._paths.named(name + file.scoping.suffix)
        ending = "/" + package.replace(".", "/")
        in_place = [path for path in named if f"/{folder_of(path)}".endswith(ending) and package]
        if not in_place:
            is_standard = package.partition(".")[0] in file.scoping.library_roots
            beside = [path for path in named if folder_of(path) == folder_of(origin)]
            in_place = beside or [path for path in named if package and not is_standard]
            in_place = [path for path in in_place if (one := self.declarations(path)) and one.package == package]
        found = nearest(in_place, origin)
        declarations = self.declarations(found) if found else None
        return self.class_at(Place(found, name)) if found and declarations and declarations.package == package else None

    def _attribute(self, holder: Symbol, name: str, origin: str) -> Symbol | None:
        if isinstance(holder, Class):
            return self._in_class(holder, name)
        if isinstance(holder, External):
            return self._qualified(f"{holder.name}.{name}", origin)
        if not isinstance(holder, Module) or not (file := self._namespace(holder.path)):
            return None
        is_package = holder.path.rpartition("/")[2] == file.scoping.package_file + file.scoping.suffix
        stem = f"{folder_of(holder.path)}/{name}".lstrip("/")
        submodule = self._paths.module_at(stem, file.scoping) if is_package else None
        bound = (
            self._binding(holder.path, name) if self._is_bound(file, name) else self._from_stars(holder.path, name)[0]
        )
        return bound or (Module(submodule) if submodule else None)

    def _in_class(self, cls: Class, name: str) -> Class | Members | None:
        if nested := self.class_at(Place(cls.path, f"{cls.name}.{name}")):
            return nested
        members = self.members_of(cls, name)
        if members.found and name != cls.name.rpartition(".")[2]:  # a constructor doesn't hide its class
            return members
        inherited = (self.class_at(Place(one.path, f"{one.name}.{name}")) for one in self.hierarchy(cls).classes)
        return next(filter(None, inherited), None)


def _paths_of(project: Sources) -> Paths:
    return Paths(project.reachable)


def _relative_stem(one: Import, path: str) -> str:
    """The path that a relative import names, without a suffix."""
    parts = path.split("/")
    return "/".join([*parts[: -one.level], *filter(None, one.source.split("."))]) if one.level <= len(parts) else ".."


def _exports(file: Namespace, name: str) -> bool:
    exported = file.declarations.exported
    return not name.startswith("_") if exported is None else name in exported


def _signature(member: Member) -> Hashable:
    """What an override has in common with the member that it overrides."""
    types = tuple((class_name(one.type) or one.type).rpartition(".")[2] for one in member.declaration.parameters)
    return member.name, types if member.declaration.is_function else None


def _only(found: Iterable[T]) -> T | None:
    """The one value that all have."""
    distinct = set(found)
    return distinct.pop() if len(distinct) == 1 else None
