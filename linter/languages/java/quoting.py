"""The sources of Java's members and frames. Stored digests depend on every line here."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from tree_sitter import Node

from clonelint.languages.assembling import marked
from clonelint.languages.canonical import Declaration, code_children
from clonelint.languages.java.outline import CLASSES
from clonelint.languages.quoting import Import
from clonelint.languages.syntax import Syntax, field_text, fields, text_of
from clonelint.models.twins.members import CLASS

_FIELDS = ("field_declaration", "constant_declaration")


class Quoter:
    TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|("{3}.*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w$]+|\S)""", re.S)

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax

    def source(self, declaration: Declaration, closures: Sequence[Declaration]) -> str:
        node = declaration.nodes[0]
        if declaration.kind == "class":
            return self._header(node)
        if node.type == "enum_constant":
            return f"{marked('constant')}\n{text_of(node)},"
        if node.type in _FIELDS:  # which may declare several
            (kind,) = fields(node, "type")
            return f"{self._text(node.start_byte, kind.end_byte)} {text_of(declaration.anchor.parent)};"
        return "\n".join(map(text_of, declaration.nodes))

    def frames(self) -> Iterator[Declaration]:
        for owner, node in self._declarations:
            if node.type in CLASSES:
                yield from (Declaration("class", owner, CLASS, name, [node], []) for name in fields(node, "name"))
            elif node.type in _FIELDS and not node.has_error:
                for declarator in node.children_by_field_name("declarator"):
                    if not fields(declarator, "value"):
                        name, kind = declarator.children[0], field_text(node, "type")
                        code = "".join((kind + field_text(declarator, "dimensions")).split())
                        yield Declaration("slot", owner, text_of(name), name, [node], [code])

    def imports(self) -> Iterator[Import]:
        for node in self._syntax.root.children:
            if node.type in ("package_declaration", "import_declaration") and not node.has_error:
                last = text_of(code_children(node)[-1]).rpartition(".")[2].strip()
                yield Import("<package>" if node.type == "package_declaration" else last, text_of(node), node)

    def first_value(self, slot: Declaration) -> str:
        return "\n".join(self._static_assignments.get((slot.owner, slot.name), ()))

    @cached_property
    def _declarations(self) -> list[tuple[str, Node]]:
        """All that stands outside methods, each with the class that it is or is in."""
        found, stack = [], [("", node) for node in reversed(code_children(self._syntax.root))]
        while stack:
            owner, node = stack.pop()
            if node.type in CLASSES:
                owner = ".".join(filter(None, (owner, field_text(node, "name"))))
                stack += ((owner, body) for body in fields(node, "body"))
            elif node.type.endswith(("_body", "_declarations")):
                stack += ((owner, child) for child in reversed(code_children(node)))
            found.append((owner, node))
        return found

    @cached_property
    def _static_assignments(self) -> dict[tuple[str, str], list[str]]:
        """By class and field."""
        found = defaultdict(list)
        for owner, node in self._declarations:
            for statement in code_children(node.children[-1]) if node.type == "static_initializer" else ():
                if statement.children and (assignment := statement.children[0]).type == "assignment_expression":
                    found[owner, field_text(assignment, "left")].append(text_of(assignment))
        return found

    def _header(self, node: Node) -> str:
        """An enum's lists its constants, since their order has a meaning."""
        bodies = fields(node, "body")
        if not bodies or any(child.has_error for child in node.children if child not in bodies):
            return ""
        lines = [f"{self._text(node.start_byte, bodies[0].start_byte)}{{"]
        if node.type == "enum_declaration":
            constants = (one for one in bodies[0].children if one.type == "enum_constant")
            lines += [*(marked("member", field_text(one, "name")) for one in constants), marked("constants"), ";"]
        return "\n".join([*lines, marked("members"), "}"])

    def _text(self, start: int, stop: int) -> str:
        return self._syntax.source[start:stop].decode(errors="replace")
