"""Java's members and canonical tokens. Stored fingerprints depend on every line here."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from clonelint.languages.canonical import (
    Binding,
    Declaration,
    Group,
    Item,
    Literal,
    code_children,
    joined_strings,
    replaced,
    signed,
    unbracketed,
    unescape,
    without,
)
from clonelint.languages.java.outline import CLASSES, FUNCTIONS, GRAMMAR
from clonelint.languages.syntax import Syntax, field_text, fields, text_of

HOISTS = False
DROPPED = frozenset(
    {
        *("(", ")", "{", "}", ",", ";", "line_comment", "block_comment", "annotation", "marker_annotation"),
        *("public", "protected", "private", "static", "final", "abstract", "transient", "strictfp"),
        *("type_arguments", "type_parameters", "dimensions", "throws"),
    }
)
TOKEN = re.compile(
    rb"//[^\n]*|/\*.*?(?:\*/|\Z)|^(?:import|package)\b[^\n;]*;"
    rb"""|("{3}.*?(?:"{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\w+|\S)""",
    re.S | re.M,
)

_INTEGERS = tuple(f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary"))
_NUMBERS = (*_INTEGERS, "decimal_floating_point_literal", "hex_floating_point_literal")
_PRIMITIVES = ("integral_type", "floating_point_type")
_CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")
_BODIES = ("class_body", "interface_body", "enum_body", "enum_body_declarations", "annotation_type_body")
_SCOPES = (
    *("block", "constructor_body", "for_statement", "catch_clause", "try_with_resources_statement"),
    *("switch_block", "switch_rule"),
)


def declarations(root: Node) -> Iterator[Declaration]:
    stack = [(node, "") for node in reversed(code_children(root))]
    while stack:
        node, owner = stack.pop()
        name = node.child_by_field_name("name")
        if node.type in FUNCTIONS and name:
            code = [Group(_typed(node, lambda _: ""), scope=True)]
            is_constructor = node.type in _CONSTRUCTORS
            yield Declaration(
                "constructor" if is_constructor else "function",
                owner,
                text_of(name),
                name,
                [node],
                code,
                _signature(node),
            )
        elif node.type in CLASSES:
            inner = ".".join(filter(None, (owner, text_of(name))))
            stack += ((body, inner) for body in fields(node, "body"))
        elif node.type in _BODIES:
            stack += ((child, owner) for child in reversed(code_children(node)))
        elif node.type in ("field_declaration", "constant_declaration"):
            yield from _fields(node, owner)
        elif node.type == "enum_constant" and name:
            yield Declaration("constant", owner, text_of(name), name, [node], without(node, "name"))
        elif node.type in ("static_initializer", "block"):
            yield Declaration("body", owner, "<body>", node, [node], [node])


def is_misread(function: Node, syntax: Syntax) -> bool:
    if function.children[-1].type == ";":
        return False
    closes_elsewhere = syntax.indentation(function.end_byte - 1) != function.start_point[1]
    return closes_elsewhere or bool(QueryCursor(_comparisons()).captures(function))


def is_made_up(function: Declaration) -> bool:
    if function.kind == "constructor" and function.name != function.owner.rpartition(".")[2]:
        return True
    return field_text(function.nodes[0], "type") in ("return", "else", "new", "throw")


@cache
def _comparisons() -> Query:
    """Anywhere after an error, the declaration `List<T> x = y;` may be taken for two comparisons."""
    return Query(GRAMMAR, "(expression_statement (binary_expression) @misread)")


def _fields(node: Node, owner: str) -> Iterator[Declaration]:
    modifiers = [word.type for child in node.children if child.type == "modifiers" for word in child.children]
    is_static = node.type == "constant_declaration" or "static" in modifiers
    for declarator in node.children_by_field_name("declarator"):
        name, value = declarator.children[0], declarator.child_by_field_name("value")
        if value:
            code = [*map(_declared_type, fields(node, "type")), value]
            yield Declaration("constant" if is_static else "field", owner, text_of(name), name, [node], code)


def _signature(function: Node) -> str:
    """Its parameters' types, without packages or type arguments: what tells overloads apart."""
    types = []
    for parameter in (one for listed in fields(function, "parameters") for one in code_children(listed)):
        written = [text_of(part) for part in code_children(parameter) if part.type != "modifiers"] or [""]
        plain = re.sub(r"<.*>|\s", "", written[0], flags=re.DOTALL).rpartition(".")[2]
        is_array = any(part.type == "dimensions" for part in parameter.children)
        types.append(plain + ("..." if parameter.type == "spread_parameter" else "[]" * is_array))
    return f"({', '.join(types)})"


def _declared_type(node: Node) -> Item:
    """A number's type decides how it divides and overflows. Any other declared type is as good as a hint."""
    element = node.child_by_field_name("element") or node
    return text_of(element) if element.type in _PRIMITIVES else ""


def _binding(name: Node) -> Item:
    return Binding(text_of(name))


def _typed(node: Node, declare: Callable[[Node], Item] = _binding) -> list[Item]:
    """The children of a node that declares a type, a name, or both."""
    kind, name = node.child_by_field_name("type"), node.child_by_field_name("name")
    return [_declared_type(n) if n == kind else declare(n) if n == name else n for n in node.children]


def _for_each(node: Node) -> Item:
    """What it runs over comes first, since the new name isn't in scope there."""
    value = fields(node, "value")
    return Group([*value, Group([item for item in _typed(node) if item not in value], scope=True)])


def _lambda(node: Node) -> Item:
    def parameters(listed: Node) -> Item:
        names = (n.child_by_field_name("name") or n for n in code_children(listed) or [listed])
        return Group([_binding(name) if name.type == "identifier" else name for name in names], "parameters")

    return Group(replaced(node, "parameters", parameters), scope=True)


def _member(name: str) -> Callable[[Node], Item]:
    """A field or a method is no variable, and `this.` before it says nothing more."""

    def rewrite(node: Node) -> Item:
        items = replaced(node, name, text_of)
        return Group(items[2:] if node.children[0].type == "this" else items)

    return rewrite


def _pattern(node: Node) -> Item:
    return Group([_binding(child) if child.type == "identifier" else child for child in node.children])


def _operation(node: Node) -> Item:
    """A sum is a flat list, so that a string that was wrapped with `+` can be put together again."""
    terms: list[Node] = []
    left = node
    while left.type == "binary_expression" and [sign.type for sign in fields(left, "operator")] == ["+"]:
        operands = code_children(left)
        terms += reversed(operands[1:])
        left = unbracketed(operands[0])
    if not terms:
        return Group(node.children)
    items = joined_strings(_string(n) if n.type == "string_literal" else n for n in (left, *reversed(terms)))
    return Group(items, "+" if len(items) > 1 else "")


def _number(node: Node) -> Item:
    text = text_of(node).lower().replace("_", "")
    try:
        if node.type in _INTEGERS:
            value = int(text.rstrip("l"), 8 if node.type == "octal_integer_literal" else 0)
            return Literal(value, node, "L" if text.endswith("l") else "")
        read = float.fromhex if text.startswith("0x") else float
        return Literal(read(text.rstrip("fd")), node, "F" if text.endswith("f") else "")
    except (ValueError, OverflowError):
        return text


def _string(node: Node) -> Item:
    text = text_of(node)
    if not text.startswith('"""'):
        return Literal(unescape(text[1:-1]), node, "C" if node.type == "character_literal" else "")
    # A text block's common indentation and trailing blanks are no part of it. Its closing line counts for the first.
    block = textwrap.dedent(text[3:-3].partition("\n")[2] + "|")[:-1]
    return Literal(unescape("\n".join(line.rstrip(" \t") for line in block.split("\n"))), node)


REWRITES: Mapping[str, Callable[[Node], Item]] = {
    **dict.fromkeys(_NUMBERS, _number),
    **dict.fromkeys(("string_literal", "character_literal"), _string),
    **dict.fromkeys(_SCOPES, lambda node: Group(node.children, scope=True)),
    **dict.fromkeys(FUNCTIONS, lambda node: Group(_typed(node, text_of), scope=True)),
    **dict.fromkeys(
        ("local_variable_declaration", "variable_declarator", "formal_parameter", "catch_formal_parameter", "resource"),
        lambda node: Group(_typed(node)),
    ),
    **dict.fromkeys(("type_pattern", "record_pattern_component"), _pattern),
    "formal_parameters": lambda node: Group(node.children, "parameters"),
    "argument_list": lambda node: Group(node.children, "arguments"),
    "array_initializer": lambda node: Group(node.children, "array"),
    "cast_expression": lambda node: Group(node.children, "cast"),
    "instanceof_expression": lambda node: Group(replaced(node, "name", _binding)),
    "method_reference": lambda node: Group([*node.children[:-1], text_of(node.children[-1])]),
    "unary_expression": lambda node: signed(node, _number, _NUMBERS),
    "field_access": _member("field"),
    "method_invocation": _member("name"),
    "enhanced_for_statement": _for_each,
    "lambda_expression": _lambda,
    "binary_expression": _operation,
}
