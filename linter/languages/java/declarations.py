"""What a Java file declares and imports."""

import re
from collections.abc import Iterator
from typing import Literal

from tree_sitter import Node

from clonelint.languages.java.outline import CLASSES, FUNCTIONS, bases, decorators, parameter_name
from clonelint.languages.java.packages import PACKAGES
from clonelint.languages.syntax import Syntax, field_text, fields, text_of
from clonelint.models.syntax.declarations import (
    LONGEST_VALUE,
    STAR,
    ClassDeclaration,
    Declarations,
    Import,
    MemberDeclaration,
    Parameter,
    Scoping,
)

SCOPING = Scoping(
    suffix=".java",
    package_file="",
    receivers=("this",),
    parent="super",
    sees_members=True,
    has_overloads=True,
    empty_bases=("java.lang.Object", "java.lang.Cloneable", "java.io.Serializable", "java.util.RandomAccess"),
    library_roots=("java", "javax"),
)

_KINDS: dict[str, Literal["interface", "enum", "record"]] = {
    "interface_declaration": "interface",
    "annotation_type_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
}
_NAMES = ("identifier", "scoped_identifier")
_CAPITALISED = re.compile(rb"\b[A-Z]\w*")


def declarations(syntax: Syntax) -> Declarations:
    top = syntax.root.named_children
    package = next((_dotted(node) for node in top if node.type == "package_declaration"), "")
    imports = tuple(_import(node) for node in top if node.type == "import_declaration")
    has_generated_members = any(one.source.partition(".")[0] == "lombok" for one in imports)
    classes, members = [], []
    waiting = [(node, "") for node in reversed(top) if node.type in CLASSES]
    while waiting:
        node, outer = waiting.pop()
        name, kind = ".".join(filter(None, (outer, field_text(node, "name")))), _KINDS.get(node.type)
        written = (*(["java.lang.Enum"] if kind == "enum" else []), *map(text_of, bases(node)))
        is_open = has_generated_members or syntax.root.has_error
        classes.append(ClassDeclaration(name, _line(node), kind or "class", written, is_open))
        body = list(_body(node))
        own = [member for child in body for member in _members(child, name)]
        members += [*own, *_components(node, name, own)]
        waiting += [(child, name) for child in reversed(body) if child.type in CLASSES]
    return Declarations(SCOPING, package, imports, _implied(syntax, imports), None, tuple(classes), tuple(members))


def _dotted(declaration: Node) -> str:
    return next(("".join(text_of(one).split()) for one in declaration.named_children if one.type in _NAMES), "")


def _import(node: Node) -> Import:
    dotted, parts = _dotted(node), {child.type for child in node.children}
    source, _, name = dotted.rpartition(".")
    is_standard = dotted.startswith("java.")
    if "asterisk" in parts:
        return Import(STAR, dotted, STAR if "static" in parts else "", is_standard=is_standard)
    if "static" in parts:
        return Import(name, source, name, is_standard=is_standard)
    return Import(name, dotted, is_standard=is_standard)


def _implied(syntax: Syntax, imports: tuple[Import, ...]) -> dict[str, str]:
    used = {word.decode() for word in set(_CAPITALISED.findall(syntax.source))}
    packages = ("java.lang", *(one.source for one in imports if one.alias == STAR))
    return {name: f"{package}.{name}" for package in packages for name in sorted(used & PACKAGES.get(package, set()))}


def _body(declaration: Node) -> Iterator[Node]:
    for body in fields(declaration, "body"):
        for child in body.named_children:
            yield from child.named_children if child.type == "enum_body_declarations" else [child]


def _members(node: Node, owner: str) -> Iterator[MemberDeclaration]:
    is_variable = node.type in ("field_declaration", "constant_declaration")
    if node.type == "enum_constant":
        yield MemberDeclaration(field_text(node, "name"), owner, "constant", _line(node), owner, is_static=True)
    elif is_variable or node.type in FUNCTIONS:
        first = node.children[0]
        modifiers = {child.type for child in first.children} if first.type == "modifiers" else set()
        if node.type == "constant_declaration":
            modifiers |= {"static", "final"}
        shared = MemberDeclaration(
            *("", owner, "method", 0, field_text(node, "type")),
            is_static="static" in modifiers,
            is_private="private" in modifiers,
            decorators=tuple(field_text(one, "name") for one in decorators(node)),
        )
        if not is_variable:
            listed = node.parent.parent if node.type == "compact_constructor_declaration" and node.parent else node
            yield shared._replace(
                name=field_text(node, "name"),
                kind="method" if node.type == "method_declaration" else "constructor",
                line=_line(node),
                parameters=_parameters(listed or node),
            )
        for one in node.children_by_field_name("declarator"):
            value = one.child_by_field_name("value")
            yield shared._replace(
                name=field_text(one, "name"),
                kind="constant" if "final" in modifiers and value else "field",
                line=_line(one),
                type=shared.type + field_text(one, "dimensions"),
                value=text_of(value) if value and value.end_byte - value.start_byte <= LONGEST_VALUE else "",
            )


def _components(record: Node, owner: str, declared: list[MemberDeclaration]) -> Iterator[MemberDeclaration]:
    """The fields, accessors and constructor that a record's header stands for."""
    if record.type != "record_declaration":
        return
    components, line = _parameters(record), _line(record)
    for one in components:
        yield MemberDeclaration(one.name, owner, "field", line, one.type, is_private=True)
        if not any(member.name == one.name and not member.parameters for member in declared):
            yield MemberDeclaration(one.name, owner, "method", line, one.type)
    if not any(member.kind == "constructor" and len(member.parameters) == len(components) for member in declared):
        yield MemberDeclaration(field_text(record, "name"), owner, "constructor", line, parameters=components)


def _parameters(function: Node) -> tuple[Parameter, ...]:
    found = []
    for node in (node for listed in fields(function, "parameters") for node in listed.named_children):
        if node.type == "formal_parameter":
            found.append(Parameter(parameter_name(node), field_text(node, "type") + field_text(node, "dimensions")))
        elif node.type == "spread_parameter":
            element = next(child for child in node.named_children if child.type != "modifiers")
            found.append(Parameter(parameter_name(node), text_of(element), "rest"))
    return tuple(found)


def _line(declaration: Node) -> int:
    return (declaration.child_by_field_name("name") or declaration).start_point[0] + 1
