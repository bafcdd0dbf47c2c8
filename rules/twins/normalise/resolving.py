"""Giving a form's names what they refer to, and its expressions their types. Nothing is added or dropped."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from clonelint.models.code import nodes as n
from clonelint.models.code.library import NEW, Library, Row
from clonelint.models.code.meanings import template
from clonelint.models.code.tree import CLASSES, Expr, Node, replace
from clonelint.models.code.types import BOOLEAN, FRACTION, TEXT, UNKNOWN, Type, promoted
from clonelint.rules.index import Class, External, Index, Member, Members, Module, Place, Symbol
from clonelint.rules.twins.normalise.written_types import WrittenType, parse_type

N = TypeVar("N", bound=Node)

_SHIFTS = ("<<", ">>", ">>>")


class Names:
    """What names and written types mean in one version of one side's code."""

    def __init__(self, index: Index, library: Library) -> None:
        self.index, self.library = index, library
        self._types: dict[tuple[str, Place], Type] = {}

    def type(self, written: str, place: Place) -> Type:
        if (written, place) not in self._types:
            self._types[written, place] = self._type(parse_type(written), place, {}) if written else UNKNOWN
        return self._types[written, place]

    def result(self, row: Row, receiver: Type, arguments: Sequence[Type]) -> Type:
        """The type that a library's row gives."""
        first = arguments[0] if arguments else UNKNOWN
        number = promoted(arguments) if arguments[1:] or not first.is_collection else first.key
        given = {"self": receiver, "K": receiver.key, "E": receiver.item, "A": first.key, "number": number}
        return self._type(parse_type(row.result), None, given)

    def _type(self, written: WrittenType, place: Place | None, given: Mapping[str, Type]) -> Type:
        if written.name in given:
            return given[written.name]
        arguments = tuple(self._type(one, place, given) for one in written.arguments)
        if written.name == "[]":
            return Type("list", "[]", arguments=arguments)
        symbol = self.index.resolve_type(written.name, place) if place and written.name else None
        if isinstance(symbol, Class):
            return Type("object", symbol.name, path=symbol.path)
        name = self.library.standard_name(symbol.name) if symbol else written.name
        if not name or not (symbol or self.library.knows(name) or (not place and "." in name)):
            return UNKNOWN
        found = self.library.types.get(name) or Type("object", name)
        return found._replace(
            arguments=arguments or found.arguments, is_nullable=found.is_nullable or written.is_optional
        )


class Resolver:
    """Resolves one member."""

    def __init__(self, names: Names, place: Place) -> None:
        self._names, self._index, self._library, self._place = names, names.index, names.library, place
        self._variables: dict[tuple[str, str], Type] = {}  # by name and declared type, as far as assignments tell more
        self._symbols: dict[Expr, Symbol] = {}  # of the namespaces so far

    def resolve(self, node: N) -> N:
        if type(node) is n.Literal:
            return node
        handler = _HANDLERS.get(type(node))
        resolved: N = handler(self, node) if handler else node.map(self.resolve)
        return resolved

    def _type(self, written: str) -> Type:
        return self._names.type(written, self._place)

    # Declarations and variables

    def _on_Function(self, node: n.Function) -> Node:
        return replace(node.map(self.resolve), result=self._type(node.returns))

    def _on_Value(self, node: n.Value) -> Node:
        return replace(node.map(self.resolve), type=self._type(node.declared))

    def _on_Variable(self, node: n.Variable) -> Expr:
        kind = self._variables.get((node.name, node.declared)) or self._type(node.declared)
        return node if kind is UNKNOWN else node.typed(kind)

    def _on_This(self, node: n.This) -> Expr:
        return node.typed(Type("object", self._place.owner, path=self._place.path))

    def _on_Assign(self, node: n.Assign) -> Expr:
        value = self.resolve(node.value)
        if not n.is_literal(value, None):
            self._bind(node.target, value.type)
        target = self.resolve(node.target)
        return n.Assign(target, value, node.mode, span=node.span, type=BOOLEAN if node.mode == "binds" else target.type)

    def _on_ForEach(self, node: n.ForEach) -> Node:
        source = self.resolve(node.source)
        self._bind(node.target, source.type.key)
        target, body, otherwise = self.resolve(node.target), self.resolve(node.body), self.resolve(node.otherwise)
        return n.ForEach(node.label, target, source, body, otherwise, span=node.span)

    def _bind(self, target: Expr, given: Type) -> None:
        """Learn a variable's type from a value that it is given."""
        if not isinstance(target, n.Variable):
            return
        key, declared = (target.name, target.declared), self._type(target.declared)
        if not target.declared:
            known = self._variables.setdefault(key, given)
            if known.kind != given.kind and given.kind != "unknown":
                self._variables[key] = promoted([known, given])
        elif declared.is_collection and declared.name in self._library.lineage(given.name):
            self._variables[key] = given._replace(arguments=declared.arguments)  # a `Queue` may be a heap
        else:
            self._variables.pop(key, None)
        if target.declared and not self._library.enforces_types:
            self._variables[target.name, ""] = declared

    # Names

    def _on_Namespace(self, node: n.Namespace) -> Expr:
        symbol = self._index.resolve(node.name, self._place)
        return self._namespace(symbol if symbol and not isinstance(symbol, Members) else External(node.name), node)

    def _namespace(self, symbol: Class | Module | External, written: Node) -> Expr:
        if isinstance(symbol, External):
            standard = self._standard(symbol.name)
            made = n.Namespace(standard or symbol.name, is_library=bool(standard), span=written.span)
        else:
            name = symbol.name if isinstance(symbol, Class) else symbol.path.rpartition("/")[2].partition(".")[0]
            made = n.Namespace(name, symbol.path, span=written.span)
        self._symbols[made] = symbol
        return made

    def _standard(self, dotted: str) -> str | None:
        return dotted if self._library.knows(dotted) else self._library.standard_name(dotted)

    def _member(self, owner: Expr | None, name: str) -> Symbol | None:
        """What a name means by itself, or after a resolved owner."""
        if owner is None:
            found = self._index.resolve(name, self._place)
            return found or (External(name) if self._library.knows(name) else None)
        holder = self._symbols.get(owner)
        if isinstance(owner, n.Super) and (cls := self._index.class_at(self._place)):
            inherited = self._index.members_of(cls, name, inherited=True)
            return inherited if inherited.found else None
        if owner.type.path:
            holder = self._index.class_at(Place(owner.type.path, owner.type.name))
        return self._index.follow(holder, [name], self._place) if holder else None

    def _holder(self, member: Member, written: Node) -> Expr:
        """The owner that a bare name implies."""
        if not member.declaration.is_static:
            return self._on_This(n.This())
        return self._namespace(self._index.class_at(member.place) or Module(member.path), written)

    def _on_Field(self, node: n.Field) -> Expr:
        owner = self.resolve(node.owner) if node.owner else None
        symbol = self._member(owner, node.name)
        if isinstance(symbol, Members):
            member = next((one for one in symbol.found if not one.declaration.is_function), symbol.found[0])
            kind = UNKNOWN if member.declaration.is_function else self._type_of(member)
            owner = owner or self._holder(member, node)
            return n.Field(owner, member.name, target=self._target(member), span=node.span, type=kind)
        if isinstance(symbol, External):
            home, _, name = symbol.name.rpartition(".")
            if row := self._library.constant(self._standard(home) or "", name):
                meaning = template(row.meaning)
                return meaning.typed(self._names.result(row, UNKNOWN, ())).at(node.span)
        if symbol:
            return self._namespace(symbol, node)
        if owner and owner.type.name == "[]" and node.name == "length":
            return n.Length(owner, span=node.span, type=self._library.types["index"])
        return n.Field(owner, node.name, span=node.span)

    def _type_of(self, member: Member) -> Type:
        return self._names.type(member.declaration.type, member.place)

    def _target(self, member: Member) -> n.Target:
        declared, cls = member.declaration, self._index.class_at(member.place)
        is_typed, is_named_so = self._library.enforces_types, member.name.isupper() and declared.is_static
        is_fixed = (is_typed or is_named_so) if declared.kind == "constant" else (is_typed and is_named_so)
        is_constant = is_fixed and not (cls and cls.declaration.kind == "enum")
        parameters = tuple(one.name for one in declared.parameters)
        return n.Target(member.path, member.owner, member.name, declared.is_static, is_constant, parameters)

    # Calls

    def _on_Call(self, node: n.Call) -> Expr:
        owner = self.resolve(node.owner) if node.owner else None
        call = n.Call(owner, node.name, tuple(map(self.resolve, node.arguments)), span=node.span)
        symbol = self._member(owner, node.name) if node.name and node.name != n.CONSTRUCTOR else None
        if not owner and (not symbol or _is_alias(symbol)) and (builtin := self._library.builtin(node.name)):
            symbol = External(builtin)
        if isinstance(owner, n.Super | n.This | None) and node.name == n.CONSTRUCTOR:
            return self._delegation(call)
        if isinstance(symbol, Class):
            return self._construction(symbol, call)
        if isinstance(symbol, Members) and (members := self._fitting(symbol, call)):
            kinds = {self._type_of(one) for one in members if one.declaration.is_function}
            return replace(
                call,
                owner=owner or self._holder(members[0], node),
                name=members[0].name,
                target=self._target(members[0]) if len(members) == 1 else None,
                type=kinds.pop() if len(kinds) == 1 else UNKNOWN,
            )
        if isinstance(symbol, External):
            home, _, name = symbol.name.rpartition(".")
            holder = self._namespace(External(home), owner or n.This()) if home else None
            call = replace(call, owner=holder, name=name)
            return self._in_library(call, self._standard(home)) if home else call
        if owner and owner.type.kind == "unknown" and not isinstance(owner, n.Super | n.Namespace):
            return self._by_row(call, self._presumed_row(call))
        return self._in_library(call, self._library_class(owner.type)) if owner else call

    def _presumed_row(self, call: n.Call) -> Row | None:
        """Of a call on an unknown receiver. A method of the file's own is likelier than one of texts or patterns."""
        row = self._library.presumed_row(call.name, _given(call))
        known = self._library.types.get(row.owner) if row else None
        if not row or (known and known.is_collection) or not (file := self._index.declarations(self._place.path)):
            return row
        methods = (one for one in file.members if one.name == call.name and one.owner and one.is_function)
        return None if any(one.accepts(len(call.arguments), ()) for one in methods) else row

    def _library_class(self, receiver: Type) -> str | None:
        """The class of the library's table that has a receiver's methods."""
        if not receiver.path:
            plain = (name for name, one in self._library.types.items() if one.kind == receiver.kind)
            return receiver.name or next(plain, None)
        cls = self._index.class_at(Place(receiver.path, receiver.name))
        bases = [self._standard(one.name) for one in self._index.hierarchy(cls).externals] if cls else []
        return next((base for base in bases if base in self._library.types), None)

    def _in_library(self, call: n.Call, cls: str | None, name: str = "") -> n.Call:
        if not cls:
            return call
        known = self._library.types.get(cls)
        row = self._library.row(cls, name or call.name, _given(call))
        # What is done to a collection is the program's own logic.
        return self._by_row(replace(call, is_library=not (known and known.is_collection)), row)

    def _by_row(self, call: n.Call, row: Row | None) -> n.Call:
        if not row:
            return call
        receiver = call.type if row.name == NEW or not call.owner else call.owner.type
        kind = self._names.result(row, receiver, [one for _, one in _given(call)])
        return replace(call, meaning=row.meaning, type=kind)

    def _fitting(self, symbol: Members, call: n.Call) -> list[Member]:
        """The overloads that a call can mean."""
        keywords = tuple(one.name for one in call.arguments if isinstance(one, n.Keyword))
        count = len(call.arguments) - len(keywords)
        functions = [one for one in symbol.found if one.declaration.is_function] or list(symbol.found)
        found = [one for one in functions if one.declaration.accepts(count, keywords)] or functions

        def agrees(member: Member, depth: int) -> bool:
            wanted = (self._names.type(one.type, member.place) for one in member.declaration.parameters)
            pairs = zip((one.type for one in call.arguments), wanted, strict=False)
            return all(one.kind == "unknown" or one[:depth] == other[:depth] for one, other in pairs)

        for depth in (2, 1) if found[1:] else ():  # by the very types, and then by their kinds
            if agreeing := [one for one in found if agrees(one, depth)]:
                return agreeing
        return found

    def _construction(self, cls: Class, call: n.Call) -> Expr:
        constructors = self._index.constructors(cls)
        members = self._fitting(constructors, call) if constructors.found else []
        return replace(
            call,
            owner=n.Namespace("", cls.path),
            name=cls.name.rpartition(".")[2],
            target=self._target(members[0]) if len(members) == 1 else None,
            type=Type("object", cls.name, path=cls.path),
        )

    def _delegation(self, call: n.Call) -> Expr:
        """A constructor's call of its base's, or of another of its own class."""
        cls = self._index.class_at(self._place)
        bases = self._index.hierarchy(cls).classes[isinstance(call.owner, n.Super) :][:1] if cls else ()
        members = [one for base in bases for one in self._fitting(self._index.constructors(base), call)]
        return replace(call, target=self._target(members[0])) if len(members) == 1 else call

    def _on_New(self, node: n.New) -> Expr:
        written, kind = parse_type(node.declared), self._type(node.declared)
        arguments = tuple(map(self.resolve, node.arguments))
        if written.name == "[]":
            return n.New(node.declared, arguments, span=node.span, type=kind)
        symbol = self._index.resolve_type(written.name, self._place)
        home, _, name = (symbol.name if symbol else written.name).rpartition(".")
        call = n.Call(n.Namespace(home), name, arguments, span=node.span, type=kind)
        if isinstance(symbol, Class):
            return self._construction(symbol, call)
        return self._in_library(call, kind.name, NEW)

    # Operators

    def _on_Arithmetic(self, node: n.Arithmetic) -> Expr:
        operands = tuple(map(self.resolve, node.operands))
        kinds, operator, rounding = [one.type for one in operands], node.operator, node.rounding
        kind = promoted(kinds[:1] if operator in _SHIFTS else kinds)
        if operator == "/":
            if rounding and kind.is_whole:
                operator = "//"
            elif not rounding or kind.kind == "fraction":
                rounding, kind = "", kind if rounding else FRACTION
        elif kind is UNKNOWN:
            is_joined = operator in ("+", "*", "&", "|", "^")
            whole = (one for one in kinds if is_joined and (one.is_collection or one.kind in ("text", "boolean")))
            kind = next(whole, UNKNOWN)
        return n.Arithmetic(operator, operands, rounding, span=node.span, type=kind)

    def _on_Compare(self, node: n.Compare) -> Expr:
        left, right = self.resolve(node.left), self.resolve(node.right)
        if node.relation == "is" and self._library.enforces_types and "text" not in (left.type.kind, right.type.kind):
            return n.Compare("==", left, right, written="same", span=node.span, type=BOOLEAN)
        return n.Compare(node.relation, left, right, span=node.span, type=BOOLEAN)

    def _on_Not(self, node: Expr) -> Expr:
        return node.map(self.resolve).typed(BOOLEAN)

    _on_IsInstance = _on_Not

    def _on_Logical(self, node: n.Logical) -> Expr:
        resolved = node.map(self.resolve)
        is_boolean = self._library.enforces_types or all(one.type.kind == "boolean" for one in resolved.operands)
        return resolved.typed(BOOLEAN) if is_boolean else resolved

    def _on_Choice(self, node: n.Choice) -> Expr:
        resolved = node.map(self.resolve)
        kinds = [resolved.then.type, resolved.otherwise.type]
        return resolved.typed(kinds[0] if kinds[0] == kinds[1] else promoted(kinds))

    def _on_Index(self, node: n.Index) -> Expr:
        resolved = node.map(self.resolve)
        return resolved.typed(resolved.whole.type.item)

    def _on_Slice(self, node: n.Slice) -> Expr:
        resolved = node.map(self.resolve)
        return resolved.typed(resolved.whole.type)

    def _on_Convert(self, node: n.Convert) -> Expr:
        return node.map(self.resolve).typed(self._type(node.declared))

    def _on_Text(self, node: n.Text) -> Expr:
        return node.map(self.resolve).typed(TEXT)

    def _on_Collection(self, node: n.Collection | n.Comprehension) -> Expr:
        kind: Any = node.container if node.container in ("set", "map") else "list"
        return node.map(self.resolve).typed(Type(kind))

    _on_Comprehension = _on_Collection

    def _on_Sequence(self, node: n.Sequence) -> Expr:
        resolved = node.map(self.resolve)
        return resolved.typed(resolved.result.type)


_HANDLERS = {cls: getattr(Resolver, f"_on_{name}", None) for name, cls in CLASSES.items()}


def _is_alias(symbol: Symbol) -> bool:
    """Whether it is a module's variable, such as one that `range = xrange` sets."""
    return isinstance(symbol, Members) and not any(one.owner or one.declaration.is_function for one in symbol.found)


def _given(call: n.Call) -> list[tuple[str, Type]]:
    return [(one.name, one.value.type) if isinstance(one, n.Keyword) else ("", one.type) for one in call.arguments]
