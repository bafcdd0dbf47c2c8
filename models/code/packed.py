"""The forms that version 2 of the baseline stored in place of a member's source.

A word has an edition, a digest and a compressed tree of `[kind, label, note, *parts]`. Such a record stays only
while its member is edited and unaccepted. It holds no types but those of numbers, so today's stand in for the rest.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.models.code.types import Type

_LARGEST = 1_000_000  # bytes that a word may unpack to: a function within the differ's limits takes far less
_DICTIONARY = (
    b'["each","1","",["loop","1","",["throw","","",["text","","",["string","","",["list","list",""],["not","","",'
    b'["and","","",["or","","",["index","","",["<","","",["+","","",["-","","",["number","1",""],["number","0",""],'
    b'["module","","library"],["constant","true",""],["constant","false",""],["==","","",["constant","null",""],'
    b'["value","","",["trait","static",""],["trait","type","",["other","int",""]]],["if","","",["block","",""]],'
    b'["assign","","",["call","get","",["nothing","",""],["function","","",["list","","",["parameter","","",'
    b'["variable","",""]]],["block","","",["return","","",["field","","",["self","",""]]]]]'
)
_DAMAGED = (ValueError, TypeError, IndexError, KeyError, AttributeError, AssertionError, RecursionError, zlib.error)
_OPERATORS = ("+", "-", "*", "/", "//", "%", "**", "<<", ">>", ">>>", "&", "|", "^", "negate", "~")
_BOXES = {"Integer": "int", "Character": "char"}
_NUMBERS = ("byte", "short", "char", "int", "long", "float", "double")


class _Term(NamedTuple):
    kind: str
    label: str
    note: str
    parts: tuple["_Term", ...]

    def traits(self, label: str) -> list["_Term"]:
        return [one for one in self.parts if one[:2] == ("trait", label)]


def _term(word: str) -> _Term | None:
    """None if the word is damaged."""

    def read(listed: Any) -> _Term:
        kind, label, note, *parts = listed
        return _Term(kind + "", label + "", note + "", tuple(map(read, parts)))

    stated, _, data = word.rpartition(".")
    try:
        written = zlib.decompressobj(-15, _DICTIONARY).decompress(base64.urlsafe_b64decode(f"{data}=="), _LARGEST)
        return read(json.loads(written)) if _digest(written) == stated else None
    except _DAMAGED:
        return None


def _digest(written: bytes) -> str:
    return f"1.{hashlib.sha256(written).hexdigest()[:8]}"


def renamed(word: str, names: Mapping[str, str]) -> str:
    """The word with other names for some fields, callees and classes."""

    def listed(term: _Term) -> list[Any]:
        is_named = term.kind in ("field", "call", "module")
        label = ".".join(names.get(name, name) for name in term.label.split(".")) if is_named else term.label
        return [term.kind, label, term.note, *map(listed, term.parts)]

    if not names or not (term := _term(word)):
        return word
    written, packer = (
        json.dumps(listed(term), separators=(",", ":")).encode(),
        zlib.compressobj(9, wbits=-15, zdict=_DICTIONARY),
    )
    return (
        f"{_digest(written)}.{base64.urlsafe_b64encode(packer.compress(written) + packer.flush()).decode().rstrip('=')}"
    )


def unpacked(word: str, present: n.Form | None, is_typed: bool) -> n.Form | None:
    """None if the word is damaged. `present` is the member's form today, and `is_typed` says so of its language."""
    try:
        return _Reader(term, present, is_typed).form() if (term := _term(word)) else None
    except _DAMAGED:
        return None


def has_other_declaration(word: str, present: n.Form | None, is_typed: bool, imported: Mapping[str, str]) -> bool:
    """Whether a member differs from its word in what a fingerprint leaves out: types, its header and imports.

    `imported` has the full names that its file imports today, by their aliases.
    """

    def traits(form: n.Form) -> list[object]:
        types = [(one.name, _number(one.declared)) for one in form.all(n.Variable) if is_typed]
        own = form.declared if isinstance(form, n.Value) else form.returns if isinstance(form, n.Function) else ""
        header = (
            [*form.bases, *form.interfaces, *form.components, *form.constants] if isinstance(form, n.Header) else []
        )
        named = (
            part for one in (*header, *form.declaration.decorators, *form.declaration.conditions) for part in one.walk()
        )
        names = [
            one.name.rpartition(".")[2] for one in named if isinstance(one, n.Field | n.Call | n.Namespace | n.Variable)
        ]
        is_static = isinstance(form, n.Value) and "static" in form.declaration.modifiers
        return [
            [kind for _, kind in dict.fromkeys(types) if kind],
            _number(own) * is_typed,
            is_static,
            names[-1:] if not header else names,
        ]

    if not present or not (term := _term(word)) or not (old := unpacked(word, present, is_typed)):
        return False
    fields = (one.name for one in present.walk() if isinstance(one, n.Field | n.Call) and not one.owner)
    modules = _modules(term)
    is_rebound = not is_typed and any(
        not any(f"{one}.".startswith(f"{imported[name]}.") for one in modules) for name in fields if name in imported
    )
    return is_rebound or traits(old) != traits(present)


def _modules(term: _Term) -> set[str]:
    own = {term.label} if term.kind == "module" else set()
    if term.kind == "call" and term.parts[0].kind == "module":
        own.add(f"{term.parts[0].label}.{term.label}".lstrip("."))
    return own.union(*map(_modules, term.parts))


def _number(declared: str) -> str:
    name = declared.replace("[]", "").strip()
    return found if (found := _BOXES.get(name, name.lower())) in _NUMBERS else ""


def _typed(value: float, name: str) -> n.Literal:
    kind = Type("integer" if isinstance(value, int) else "fraction", name, 32 if name in ("int", "float") else 64)
    return n.Literal(kind.wrap(value) if isinstance(value, int) else value, type=kind)


class _Reader:
    def __init__(self, term: _Term, present: n.Form | None, is_typed: bool) -> None:
        self._term, self._present, self._is_typed = term, present, is_typed
        self._numbers = {one.note: one.parts[0].label for one in term.traits("type")}
        self._declared = {
            one.name: one.declared for one in (present.all(n.Variable) if present else ()) if one.declared
        }

    def _type(self, name: str, present: str) -> str:
        """Today's type, with the recorded kind of number."""
        number = self._numbers.get(name, "")
        return (
            present
            if not self._is_typed or _number(present) == number
            else number + "[]" * present.count("[") * bool(number)
        )

    def form(self) -> n.Form:
        term, present = self._term, self._present
        kept = present.declaration if present else n.Declaration()
        known = ("static", "synchronized", "async") if term.kind == "value" else ("synchronized", "async")
        modifiers = {one for one in kept.modifiers if one not in known} | {one for one in known if term.traits(one)}
        decorators, conditions = (
            self._each([one.parts[0] for one in term.traits(label)]) for label in ("decorator", "if")
        )
        declaration = n.Declaration(
            tuple(sorted(modifiers)), kept.decorators if self._is_typed else decorators, conditions
        )
        if term.kind == "value":
            declared = self._type("value", present.declared if isinstance(present, n.Value) else "")
            is_final = isinstance(present, n.Value) and present.is_final  # of those, `static` wasn't recorded
            return n.Value(self._optional(term.parts[0]), kept if is_final else declaration, declared=declared)
        if term.kind == "class":
            bases = [
                self._each([one.parts[0] for one in term.traits("base") if (one.note == "interface") == is_it])
                for is_it in (False, True)
            ]
            components, constants = (
                tuple(self._variable(one.parts[0]) for one in term.traits(label)) for label in ("component", "constant")
            )
            return n.Header(bases[0], bases[1], components, constants, declaration)
        function = present if isinstance(present, n.Function) else n.Function()
        assert term.kind == "function"
        parameters, body = self._parameters(term.parts[0]), self._block(term.parts[1])
        returns = self._type("return", function.returns)
        return n.Function(
            parameters,
            body,
            declaration,
            returns=returns,
            is_abstract=bool(term.note),
            is_constructor=function.is_constructor,
        )

    def _variable(self, term: _Term) -> n.Variable:
        declared = self._type(term.label, self._declared.get(term.label, ""))
        return n.Variable(term.label, declared=declared, is_shared=term.note == "shared")

    def _parameters(self, listed: _Term) -> tuple[n.Parameter, ...]:
        return tuple(
            n.Parameter(
                self._variable(one.parts[0]), next(iter(self._each(one.parts[1:])), None), cast(n.Passing, one.label)
            )
            for one in listed.parts
        )

    def _optional(self, term: _Term) -> Expr | None:
        return None if term.kind == "nothing" else cast(Expr, self._node(term))

    def _each(self, terms: Sequence[_Term]) -> tuple[Expr, ...]:
        return tuple(cast(Expr, self._node(one)) for one in terms)

    def _block(self, term: _Term) -> n.Block:
        return n.block([self._node(term)])

    def _arms(self, terms: Sequence[_Term]) -> tuple[n.Arm, ...]:
        return tuple(
            n.Arm(self._optional(test), self._block(body)) for test, body in zip(terms[::2], terms[1::2], strict=False)
        )

    def _node(self, term: _Term) -> Node:
        kind, label, _, parts = term
        match kind:
            case "block" | "nothing":
                return n.block(map(self._node, parts))
            case "if":
                return n.If(self._arms(parts), self._block(parts[-1]))
            case "switch":
                return n.Switch(label, self._arms(parts))
            case "loop":
                return n.While(label, *self._each(parts[:1]), *map(self._block, parts[1:]))  # type: ignore[arg-type]
            case "each":
                return n.ForEach(label, *self._each(parts[:2]), *map(self._block, parts[2:]))  # type: ignore[arg-type]
            case "scope":
                return n.Scope(label, self._block(parts[0]))
            case "try":
                return n.Try(self._block(parts[0]), self._arms(parts[3:]), self._block(parts[1]), self._block(parts[2]))
            case "with":
                return n.With(self._block(parts[0]), self._block(parts[1]))
            case "break" | "continue":
                return n.Jump("break" if kind == "break" else "continue", label)
            case "lambda":
                return n.Lambda(self._parameters(parts[0]), self._node(parts[1]), term.note)
            case "collect":
                return n.Comprehension(cast(n.Container, label), self._node(parts[0]))
            case "then":
                return n.Sequence(self._block(parts[0]), *self._each(parts[1:]))
            case "slice":
                return n.Slice(*self._each(parts[:1]), *map(self._optional, parts[1:]))
            case "field" | "call":
                return self._member(term)
        return self._expression(term, self._each(parts))

    def _member(self, term: _Term) -> Expr:
        """A typed language wrote its bare names as members of the object, and what it made as calls."""
        owner, name, arguments = (
            term.parts[0],
            term.label.replace("__init__", n.CONSTRUCTOR),
            self._each(term.parts[1:]),
        )
        if self._is_typed and term.kind == "call" and owner.kind == "nothing":
            return n.New(name.removesuffix("[]") + "[]" * len(arguments) * name.endswith("[]"), arguments)
        is_bare = (self._is_typed and owner.kind == "self" and name != n.CONSTRUCTOR) or owner[:2] == ("module", "")
        holder = None if is_bare else self._optional(owner)
        return n.Call(holder, name, arguments) if term.kind == "call" else n.Field(holder, name)

    def _expression(self, term: _Term, parts: tuple[Expr, ...]) -> Node:
        kind, label, note, _ = term
        if kind in _OPERATORS:
            rounding: n.Rounding = "truncate" if self._is_typed else "floor"
            return n.Arithmetic(
                cast(n.Operator, kind), parts, rounding if kind in ("//", "%") or note == "untyped" else ""
            )
        match kind:
            case "variable":
                return self._variable(term)
            case "number":
                value = int(label, 0) if "x" in label or label.lstrip("-").isdigit() else float(label)
                return (
                    _typed(value, "int" if isinstance(value, int) else "double") if self._is_typed else n.literal(value)
                )
            case "string" | "constant":
                return n.literal(label if kind == "string" else {"true": True, "false": False}.get(label))
            case "self" | "super":
                return n.This() if kind == "self" else n.Super()
            case "module":
                return n.Namespace(label)
            case "==" | "!=" if self._is_typed and note != "value":
                return (
                    n.Compare("is", parts[0], parts[1]) if kind == "==" else n.Not(n.Compare("is", parts[0], parts[1]))
                )
            case "<" | "<=" | ">" | ">=" | "==" | "!=" | "is" | "in":
                return n.Compare(kind, parts[0], parts[1])
            case "and" | "or":
                return n.Logical("and" if kind == "and" else "or", parts)
            case "assign":
                return n.Assign(parts[0], parts[1], cast(Any, "update" if note == "in place" else label))
            case "list":
                return n.Collection(cast(n.Container, label), parts)
            case "keyword":
                return n.Keyword(label, parts[0])
            case "cast":  # a literal's suffix was written as one
                written = term.parts[0]
                is_suffix = written.kind == "number" and label in ("long", "float")
                return (
                    _typed(float(written.label) if label == "float" else int(written.label, 0), label)
                    if is_suffix
                    else n.Convert(parts[0], label)
                )
            case "format":
                return n.Format(parts[0], label)
            case "text" | "catch":
                return n.Text(parts) if kind == "text" else n.Catch(parts)
            case "throw" | "assert":
                return n.Throw(next(iter(parts), None), parts[1:]) if kind == "throw" else n.Assert(parts[0], parts[1:])
            case "yield":
                return n.Yield(next(iter(parts), None))
        plain: dict[str, type[Node]] = {
            "return": n.Return,
            "not": n.Not,
            "choice": n.Choice,
            "index": n.Index,
            "pair": n.Entry,
            "is-a": n.IsInstance,
        }
        return plain[kind](*parts) if kind in plain else n.Unknown(label, parts)
