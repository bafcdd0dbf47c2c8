"""The sources of Python's members and frames. Stored digests depend on every line here."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

from tree_sitter import Node, Query, QueryCursor

from clonelint.languages.assembling import indented, marked
from clonelint.languages.canonical import Declaration, code_children
from clonelint.languages.limits import DEEPEST_DECLARATION
from clonelint.languages.python.members import BRANCHES, REPEATED, is_script
from clonelint.languages.python.outline import GRAMMAR
from clonelint.languages.quoting import Import
from clonelint.languages.syntax import Syntax, field_text, fields, text_of
from clonelint.models.twins.members import CLASS

# Each member repeats the branches around it, or the other names that it is unpacked with. Past this many nodes, it has
# no source, or the sources together would grow with the square of the file.
_MOST_REPEATED = 200
_MARGIN = "    "
_IMPORTS = ("import_statement", "import_from_statement", "future_import_statement")
_NO_NAME = "_[0]"  # a target that declares no member


class Quoter:
    TOKEN = re.compile(
        r"""#[^\n]*|[rRuU]?(?:"{3}.*?"{3}|'{3}.*?'{3})|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|[^\s\\])""", re.S
    )

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax

    def source(self, declaration: Declaration, closures: Sequence[Declaration]) -> str:
        node = declaration.nodes[0]
        if declaration.kind == "closure":
            return self._text(node, closures)
        if declaration.kind == "body":
            return self._in_branches({one: self._text(one, closures) for one in declaration.nodes}, "")
        if declaration.kind == "class":
            text = self._header(node)
        else:
            text = self._assignment(declaration) if declaration.kind == "constant" else self._text(node, closures)
        source = text and self._in_branches({node: text}, f"  {REPEATED}")
        is_attribute = declaration.anchor.parent and declaration.anchor.parent.type == "attribute"
        return f"{marked('global')}\n{source}" if source and is_attribute else source

    def frames(self) -> Iterator[Declaration]:
        for owner, whole in self._statements:
            if (node := whole.child_by_field_name("definition") or whole).type == "class_definition":
                yield from (Declaration("class", owner, CLASS, name, [whole], []) for name in fields(node, "name"))

    def imports(self) -> Iterator[Import]:
        """One for each name, so that regrouping them changes nothing."""
        for owner, node in self._statements:
            if node.type in _IMPORTS and not owner and not node.has_error:
                module = "".join(field_text(node, "module_name").split()) or "__future__"
                start = "import" if node.type == "import_statement" else f"from {module} import"
                for one in node.children_by_field_name("name") or code_children(node)[-1:]:
                    written = " ".join(text_of(one).replace("\\", "").split())
                    if source := self._in_branches({node: f"{start} {written}"}, f"  {REPEATED}"):
                        yield Import(field_text(one, "alias") or written.partition(".")[0], source, node)

    def first_value(self, slot: Declaration) -> str:
        return ""

    @cached_property
    def _statements(self) -> list[tuple[str, Node]]:
        """All that stand outside functions, each with the class that it is or is in."""
        found, stack = [], [("", node) for node in reversed(code_children(self._syntax.root))]
        while stack:
            owner, whole = stack.pop()
            if (node := whole.child_by_field_name("definition") or whole).type == "class_definition":
                owner = ".".join(filter(None, (owner, field_text(node, "name"))))
                stack += ((owner, body) for body in fields(node, "body"))
            elif node.type in BRANCHES:
                stack += ((owner, child) for child in reversed(code_children(node)))
            found.append((owner, whole))
        return found

    @cached_property
    def _source(self) -> bytes:
        """With a carriage return for each line break within a string."""
        source = bytearray(self._syntax.source)
        for string in QueryCursor(_strings()).captures(self._syntax.root).get("string", ()):
            start, stop = string.byte_range
            source[start:stop] = source[start:stop].replace(b"\n", b"\r")
        return bytes(source)

    def _text(self, node: Node, closures: Sequence[Declaration] = (), stop: int | None = None) -> str:
        """Up to `stop`, without its indentation, and with a marked line for each of those functions that it holds."""
        source, at, stop = self._source, node.start_byte, stop or node.end_byte
        pieces: list[bytes] = []
        first, last = (bisect_left(closures, end, key=lambda one: one.nodes[0].start_byte) for end in (at, stop))
        for closure in closures[first:last]:
            start, end = closure.nodes[0].byte_range
            if at <= start and end <= stop and closure.nodes[0] != node:
                pieces += source[at:start], marked("closure", closure.name).encode()
                at = end
        text = b"".join([*pieces, source[at:stop]]).decode(errors="replace")
        if "\n" not in text:
            return text
        margin = source[node.start_byte - node.start_point[1] : node.start_byte]
        return text.replace("\n" + margin[: len(margin) - len(margin.lstrip())].decode(), "\n")

    def _assignment(self, constant: Declaration) -> str:
        """Of that name alone, though the statement may bind several."""
        target, value = constant.anchor, constant.items[0]
        assert isinstance(value, Node)
        target = target.parent if target.parent and target.parent.type == "attribute" else target
        holder, left = target.parent or target, text_of(target)
        if len(constant.items) > 1:  # it is unpacked
            if holder.child_count > _MOST_REPEATED:
                return ""
            names = (
                text_of(one) if one == target or "splat" in one.type else _NO_NAME for one in code_children(holder)
            )
            left = f"[{', '.join(names)}]"
        elif holder.type == "assignment" and (kinds := fields(holder, "type")):
            left += f": {self._text(kinds[0])}"
        return f"{left} = {self._text(value)}"

    def _header(self, whole: Node) -> str:
        """With the annotated names and the `auto()` ones, whose order has a meaning, and with its imports."""
        node = whole.child_by_field_name("definition") or whole
        bodies, colons = fields(node, "body"), [child for child in node.children if child.type == ":"]
        if (
            not bodies
            or not colons
            or any(one.has_error for one in {*whole.children, *node.children} - {node, *bodies})
        ):
            return ""
        lines = ["pass"]
        for statement in (one for one in code_children(bodies[0]) if not one.has_error):
            first = statement.children[0] if statement.type == "expression_statement" else statement
            if first.type in _IMPORTS or (first.type == "assignment" and not fields(first, "right")):
                lines.append(self._text(statement))
            elif first.type == "assignment" and (fields(first, "type") or text_of(first).endswith("auto()")):
                lines.append(marked("member", field_text(first, "left")))
        body = indented("\n".join([*lines, marked("members")]), _MARGIN)
        return f"{self._text(whole, stop=colons[-1].end_byte)}\n{body}"

    def _in_branches(self, texts: Mapping[Node, str], comment: str) -> str:
        """The texts of some statements of one scope, within the `if` and `try` statements around them."""
        held: dict[Node | None, dict[Node, None]] = defaultdict(dict)  # by what holds them: None for the scope
        for node in texts:
            for _ in range(DEEPEST_DECLARATION):
                holder = node.parent if node.start_point[1] else None
                is_scope = not holder or not holder.parent or holder.parent.type == "class_definition"
                held[None if is_scope else holder][node] = None
                if not holder or is_scope:
                    break
                if is_script(holder):
                    return ""
                node = holder
                if node.type.endswith("_clause") and node.parent:
                    node = node.parent
                if comment and node.type != "block" and node.child_count > _MOST_REPEATED:
                    return ""
            else:
                return ""

        def written(node: Node) -> str:
            if node in texts:
                return texts[node]
            lines: list[str] = []
            for clause in (node, *(child for child in node.children if child.type in BRANCHES - {"block"})):
                for colon in [child for child in clause.children if child.type == ":"][-1:]:
                    blocks = (child for child in clause.children if child.type == "block")
                    inner = "\n".join(written(one) for block in blocks for one in held[block])
                    lines += self._text(clause, stop=colon.end_byte) + comment, indented(inner or "pass", _MARGIN)
            return "\n".join(lines)

        return "\n".join(map(written, held[None]))


@cache
def _strings() -> Query:
    return Query(GRAMMAR, "(string) @string")
