"""What a Python file declares and imports."""

import builtins
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Node

from clonelint.languages.python.outline import decorators, parameter_name
from clonelint.languages.syntax import Syntax, field_text, fields, text_of
from clonelint.models.syntax.declarations import (
    LONGEST_VALUE,
    STAR,
    ClassDeclaration,
    Declarations,
    Import,
    MemberDeclaration,
    MemberKind,
    Parameter,
    ParameterKind,
    Scoping,
)

SCOPING = Scoping(
    suffix=".py",
    package_file="__init__",
    receivers=("self", "cls"),
    parent="super()",
    sees_members=False,
    has_overloads=False,
    empty_bases=("builtins.object", "abc.ABC", "typing.Generic", "typing.Protocol", "typing_extensions.Protocol"),
)

_COMPOUND = frozenset(
    {"block", "decorated_definition", "if_statement", "elif_clause", "else_clause", "for_statement", "while_statement"}
    | {"try_statement", "except_clause", "finally_clause", "with_statement", "match_statement", "case_clause"}
)
_UNPACKING = ("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern")
_PLAIN_CLASS_DECORATORS = frozenset({"dataclass", "final", "total_ordering", "runtime_checkable", "unique"})
# A star import of one of these is spelled out, since importing it here is quick and has no effect.
_KNOWN_MODULES = frozenset(
    {"abc", "bisect", "collections", "enum", "functools", "heapq", "itertools", "math", "typing"}
)
_BUILTINS = frozenset(dir(builtins))
_DYNAMIC_MEMBERS = re.compile(rb"\bdef __getattr(?:ibute)?__\b|\bsetattr\(\s*(?:self|cls)\b|\bself\.__dict__\b")
_WORD = re.compile(rb"[A-Za-z_]\w*")
_CONSTRUCTED = re.compile(r"(?:\w+\.)*_*[A-Z]\w*|bytearray|dict|frozenset|list|set|(?:\w+\.)?(?:deque|defaultdict)")
_LITERAL_TYPES = {
    **dict.fromkeys(("list", "list_comprehension"), "list"),
    **dict.fromkeys(("dictionary", "dictionary_comprehension"), "dict"),
    **dict.fromkeys(("set", "set_comprehension"), "set"),
}


class _Scope(NamedTuple):
    owner: str = ""  # the enclosing classes
    function: MemberDeclaration | None = None  # the enclosing one, if it is nearer than any class
    receiver: str = ""  # what that calls its object


class _Assignment(NamedTuple):
    line: int
    annotation: str
    inferred: str  # the class of the value, or ""
    value: str
    is_static: bool  # it stands in the body of the class or the module


def declarations(syntax: Syntax) -> Declarations:
    return _Reader(syntax).read()


class _Reader:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._imports: list[Import] = []
        self._classes: list[ClassDeclaration] = []
        self._functions: dict[tuple[str, str], MemberDeclaration] = {}  # by owner and name: the last one counts
        self._assignments: dict[tuple[str, str], list[_Assignment]] = {}
        self._exported: list[tuple[str, ...] | None] = []

    def read(self) -> Declarations:
        waiting = [(node, _Scope()) for node in reversed(self._syntax.root.named_children)]
        while waiting:
            node, scope = waiting.pop()
            if (kind := node.type) in _COMPOUND:
                if kind == "for_statement":
                    self._assign(fields(node, "left"), scope, "", None)
                waiting += [(child, scope) for child in reversed(node.named_children)]
            elif kind in ("class_definition", "function_definition"):
                inner = self._class(node, scope) if kind == "class_definition" else self._function(node, scope)
                waiting += [(body, inner) for body in fields(node, "body")]
            elif kind == "expression_statement":
                self._expression(node, scope)
            elif kind in ("import_statement", "import_from_statement"):
                self._imports += _imports(node)
            elif kind == "global_statement":
                self._assign(node.named_children, _Scope(), "", None)
        variables = [_variable(*key, all_) for key, all_ in self._assignments.items() if key not in self._functions]
        members = sorted([*self._functions.values(), *variables], key=lambda member: member.line)
        imports = tuple(dict.fromkeys(self._imports))
        exported = self._exported[0] if len(self._exported) == 1 else None
        return Declarations(
            SCOPING,
            "",
            tuple(one for one in imports if not _is_known_star(one)),
            self._implied(imports),
            exported,
            tuple(self._classes),
            tuple(members),
        )

    def _implied(self, imports: tuple[Import, ...]) -> dict[str, str]:
        used = {word.decode() for word in set(_WORD.findall(self._syntax.source))}
        implied = {name: f"builtins.{name}" for name in sorted(used & _BUILTINS)}
        for source in (one.source for one in imports if _is_known_star(one)):
            module = import_module(source)
            public = getattr(module, "__all__", None) or [name for name in dir(module) if name[0] != "_"]
            implied.update((name, f"{source}.{name}") for name in public if name in used)
        return implied

    def _class(self, node: Node, scope: _Scope) -> _Scope:
        name = ".".join(filter(None, (scope.owner, field_text(node, "name"))))
        arguments = [one for listed in fields(node, "superclasses") for one in listed.named_children]
        bases = tuple(text_of(one) for one in arguments if one.type not in ("keyword_argument", "comment"))
        metaclasses = [field_text(one, "value") for one in arguments if field_text(one, "name") == "metaclass"]
        is_open = (
            self._syntax.root.has_error
            or any(not metaclass.endswith("ABCMeta") for metaclass in metaclasses)
            or any(one.rpartition(".")[2] not in _PLAIN_CLASS_DECORATORS for one in _decorator_names(node))
            or bool(_DYNAMIC_MEMBERS.search(self._syntax.source, node.start_byte, node.end_byte))
        )
        is_enum = any(base.endswith(("Enum", "Flag")) for base in bases)
        self._classes.append(
            ClassDeclaration(name, _line(node), "enum" if is_enum else "class", bases, is_open, bool(scope.function))
        )
        return _Scope(name)

    def _function(self, node: Node, scope: _Scope) -> _Scope:
        if scope.function:
            return scope
        name, marks, parameters = field_text(node, "name"), _decorator_names(node), _parameters(node)
        is_bound = bool(scope.owner and "staticmethod" not in marks and parameters[:1])
        is_bound = is_bound and parameters[0].kind == "positional"
        kind: MemberKind = "constructor" if scope.owner and name == "__init__" else "method"
        function = MemberDeclaration(
            name,
            scope.owner,
            "property" if any(mark.lower().endswith("property") for mark in marks) else kind,
            _line(node),
            field_text(node, "return_type"),
            parameters[is_bound:],
            is_static=not scope.owner or not {"staticmethod", "classmethod"}.isdisjoint(marks),
            is_private=_is_private(name),
            decorators=marks,
        )
        if not any(mark.endswith((".setter", ".deleter")) for mark in marks):
            self._functions[scope.owner, name] = function
        return _Scope(scope.owner, function, parameters[0].name if is_bound else "")

    def _expression(self, statement: Node, scope: _Scope) -> None:
        node: Node | None = statement.named_child(0)
        targets, annotation = [], ""
        if node and node.type == "augmented_assignment":
            self._assign(fields(node, "left"), scope, "", None, keeps_type=True)
        while node and node.type == "assignment":
            targets += fields(node, "left")
            annotation, node = annotation or field_text(node, "type"), node.child_by_field_name("right")
        self._assign(targets, scope, annotation, node)
        if scope == _Scope() and self._syntax.source.startswith(b"__all__", statement.start_byte):
            items = node.named_children if targets and node and node.type in ("list", "tuple") else None
            self._exported.append(None if items is None else tuple(text_of(item).strip("\"'") for item in items))

    def _assign(
        self, targets: list[Node], scope: _Scope, annotation: str, value: Node | None, keeps_type: bool = False
    ) -> None:
        for target in targets:
            if target.type in _UNPACKING:
                self._assign(target.named_children, scope, "", None)
                continue
            if scope.function:
                is_own = target.type == "attribute" and field_text(target, "object") == scope.receiver
                key = scope.owner, field_text(target, "attribute") if is_own else ""
            else:
                key = scope.owner, text_of(target) if target.type == "identifier" else ""
            if key[1]:
                written = text_of(value) if value and value.end_byte - value.start_byte <= LONGEST_VALUE else ""
                inferred = "None" if keeps_type else _inferred(value, scope) if value else ""
                found = _Assignment(target.start_point[0] + 1, annotation, inferred, written, not scope.function)
                self._assignments.setdefault(key, []).append(found)


def _inferred(value: Node, scope: _Scope) -> str:
    """The type of a value that is a constructor call, an annotated parameter, a collection or None."""
    if value.type == "call":
        callee = field_text(value, "function")
        return callee if _CONSTRUCTED.fullmatch(callee) else ""
    if value.type == "identifier" and scope.function:
        named = (one for one in scope.function.parameters if one.kind in ("positional", "keyword"))
        return next((one.type for one in named if one.name == text_of(value)), "")
    return "None" if value.type == "none" else _LITERAL_TYPES.get(value.type, "")


def _variable(owner: str, name: str, assignments: list[_Assignment]) -> MemberDeclaration:
    """Its type is its annotation, or else the one that all its values but None have."""
    first, inferred = assignments[0], {one.inferred for one in assignments} - {"None"}
    annotation = next((one.annotation for one in assignments if one.annotation), "")
    is_default = bool(
        owner and annotation and not name.isupper() and not re.search(r"\b(Final|ClassVar)\b", annotation)
    )
    is_static = first.is_static and not is_default  # as in a dataclass, whose instances have their own value
    return MemberDeclaration(
        name,
        owner,
        "constant" if is_static and len(assignments) == 1 and (first.value or not annotation) else "field",
        first.line,
        annotation or (inferred.pop() if len(inferred) == 1 else ""),
        value=first.value,
        is_static=is_static,
        is_private=_is_private(name),
    )


def _imports(statement: Node) -> Iterator[Import]:
    written = "".join(field_text(statement, "module_name").split())
    source, level = written.lstrip("."), len(written) - len(written.lstrip("."))

    def made(alias: str, source: str, name: str = "") -> Import:
        return Import(alias, source, name, level, not level and source.partition(".")[0] in sys.stdlib_module_names)

    if any(child.type == "wildcard_import" for child in statement.named_children):
        yield made(STAR, source, STAR)
    for node in statement.children_by_field_name("name"):
        name, alias = field_text(node, "name") or text_of(node), field_text(node, "alias")
        if written:
            yield made(alias or name, source, name)
        else:
            yield made(alias, name) if alias else made(name.partition(".")[0], name.partition(".")[0])


def _is_known_star(one: Import) -> bool:
    return one.alias == STAR and one.is_standard and one.source in _KNOWN_MODULES


def _parameters(function: Node) -> tuple[Parameter, ...]:
    found = []
    kind: ParameterKind = "positional"
    for node in (node for listed in fields(function, "parameters") for node in listed.named_children):
        start, name, declared = text_of(node)[:2], parameter_name(node), field_text(node, "type")
        if start == "**":
            found.append(Parameter(name, declared, "keywords"))
        elif start[:1] == "*":
            kind = "keyword"
            found += [Parameter(name, declared, "rest")] if name else []
        elif name:
            found.append(Parameter(name, declared, kind, field_text(node, "value")[:LONGEST_VALUE]))
    return tuple(found)


def _decorator_names(definition: Node) -> tuple[str, ...]:
    written = map(text_of, decorators(definition.parent or definition))
    return tuple(one[1:].partition("(")[0].partition("#")[0].strip() for one in written)


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def _line(definition: Node) -> int:
    return definition.start_point[0] + 1
