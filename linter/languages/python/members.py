"""Python's members and canonical tokens. Stored fingerprints depend on every line here."""

import re
from collections.abc import Callable, Iterator, Mapping

from tree_sitter import Node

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
from clonelint.languages.syntax import Syntax, field_text, fields, text_of
from clonelint.models.twins.members import MARK

HOISTS = True
DROPPED = frozenset(
    {
        *("(", ")", ",", ";", ":", "->", "comment", "line_continuation", "pass_statement"),
        *("type", "type_parameter", "import_statement", "import_from_statement", "future_import_statement"),
    }
)
TOKEN = re.compile(
    rb"#[^\n]*|^(?:import|from)\b[^\n]*"
    rb"""|("{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
    rb"|^[ \t]+(?=[^\s#])|\w+|\S)",
    re.S | re.M,
)

_NUMBERS = ("integer", "float")
_STRINGS = ("string", "concatenated_string")
_TUPLES = ("tuple", "expression_list", "pattern_list", "tuple_pattern")
_LISTS = ("list", "list_pattern")
_SPLATS = ("list_splat", "list_splat_pattern", "dictionary_splat_pattern", "splat_pattern")
_COMPREHENSIONS = ("list_comprehension", "set_comprehension", "dictionary_comprehension")
BRANCHES = frozenset(
    {"block", "if_statement", "elif_clause", "else_clause", "try_statement", "except_clause", "finally_clause"}
)
# Each stored member repeats the conditions around it. With this comment, they are none of the loose statements.
REPEATED = f"#{MARK}"
_INVENTORIES = ("__all__", "__slots__")
HINTS = frozenset({"override", "overrides", "final", "no_type_check"})  # decorators that only type checkers read


def declarations(root: Node) -> Iterator[Declaration]:
    stack = [(node, "") for node in reversed(code_children(root))]
    while stack:
        whole, owner = stack.pop()
        node = whole.child_by_field_name("definition") or whole
        name = node.child_by_field_name("name")
        if node.type == "function_definition" and name:
            decorators = [child for child in whole.children if child.type == "decorator"]
            if "overload" not in map(_decorator_name, decorators):
                code: list[Item] = [*decorators, Group(without(node, "name"), scope=True)]
                is_constructor = text_of(name) == "__init__"
                yield Declaration(
                    "constructor" if is_constructor else "function", owner, text_of(name), name, [whole], code
                )
        elif node.type == "class_definition" and name:
            inner = ".".join(filter(None, (owner, text_of(name))))
            stack += ((body, inner) for body in fields(node, "body"))
        elif "TYPE_CHECKING" in _condition(node):
            stack += ((child, owner) for child in reversed(node.children_by_field_name("alternative")))
        elif is_script(node):
            yield Declaration("script", owner, "<main>", node, [node], [Group(node.children, scope=True)])
        elif node.type in BRANCHES:
            is_repeated = any(child.is_extra and text_of(child) == REPEATED for child in node.children)
            stack += ((one, owner) for one in reversed(code_children(node)) if not is_repeated or one.type in BRANCHES)
        elif constants := list(_constants(node, owner)):
            yield from (one for one in constants if one.name not in _INVENTORIES)
        elif not node.is_error:
            yield Declaration("body", owner, "<body>", node, [node], [node])


def is_script(node: Node) -> bool:
    return {"__name__", "__main__"} <= _condition(node)


def is_misread(function: Node, syntax: Syntax) -> bool:
    return function.start_point[1] > 0 and function.parent == syntax.root  # it lost the function or class around it


def is_made_up(function: Declaration) -> bool:
    return False


def _condition(node: Node) -> set[str]:
    """The words in an `if` statement's condition, unless it is negated."""
    words = set(re.findall(r"\w+", field_text(node, "condition"))) if node.type == "if_statement" else set()
    return set() if "not" in words else words


def _constants(statement: Node, owner: str) -> Iterator[Declaration]:
    value = statement.children[0] if statement.type == "expression_statement" else statement
    targets = []
    while value.type == "assignment" and (right := value.child_by_field_name("right")):
        targets.append(value.children[0])
        value = right
    for target in targets:
        unpacked = bool(_tuple_label(target)) or target.type in _LISTS
        for position, one in enumerate(code_children(target) if unpacked or target.type in _TUPLES else [target]):
            code: list[Item] = [value, f"[{position}]"] if unpacked else [value]
            if one.type == "identifier":
                yield Declaration("constant", owner, text_of(one), one, [statement], code)
            elif one.type == "attribute" and one.children[0].type == "identifier":
                name = one.children[-1]
                yield Declaration("constant", text_of(one.children[0]), text_of(name), name, [statement], code)


def _decorator_name(decorator: Node) -> str:
    return text_of(decorator.named_children[0]).rpartition(".")[2] if decorator.named_children else ""


def _bound(target: Node, depth: int = 0) -> Item:
    """What is assigned to: its plain names are locals."""
    if target.type == "identifier":
        return Binding(text_of(target))
    if depth < 50 and target.type in (*_TUPLES, *_LISTS, *_SPLATS, "parenthesized_expression", "as_pattern_target"):
        return Group([_bound(child, depth + 1) for child in target.children], _tuple_label(target))
    return target


def _tuple_label(node: Node) -> str:
    is_bracketed = node.type == "tuple_pattern" and len(code_children(node)) == 1
    if is_bracketed and not any(child.type == "," for child in node.children):
        return ""
    return "tuple" if node.type in _TUPLES else ""


def _parameters(node: Node) -> Item:
    def parameter(one: Node) -> Item:
        if one.type in ("typed_parameter", "default_parameter", "typed_default_parameter"):
            return Group([_bound(one.children[0]), *one.children[1:]])
        return _bound(one)

    return Group([parameter(child) for child in node.children], "parameters")


def _binds(name: str) -> Callable[[Node], Item]:
    return lambda node: Group(replaced(node, name, _bound))


def _names(name: str) -> Callable[[Node], Item]:
    """The identifier in this field is no variable."""
    return lambda node: Group(replaced(node, name, text_of))


def _foreign(node: Node) -> Item:
    return Group([Binding(text_of(n), local=False) if n.type == "identifier" else n for n in node.children])


def _statement(node: Node) -> Item:
    """A lone string is a docstring, and a lone `...` is `pass`."""
    parts = code_children(node)
    if len(parts) == 1 and unbracketed(parts[0]).type in (*_STRINGS, "ellipsis"):
        return ""
    return Group(parts, "tuple" if any(child.type == "," for child in node.children) else "")


def _assignment(node: Node) -> Item:
    return Group(replaced(node, "left", _bound)) if node.child_by_field_name("right") else ""


def _call(node: Node) -> Item:
    listed = node.children[-1]
    return Group([node.children[0], *(listed.children if listed.type == "argument_list" else [listed])], "call")


def _subscript(node: Node) -> Item:
    is_tuple = any(child.type == "," for child in node.children)
    return Group([node.children[0], Group(node.children_by_field_name("subscript"), "tuple" * is_tuple)], "index")


def _capture(node: Node) -> Item:
    """In a `case`, a lone name is a new local."""
    parts = node.children
    if len(parts) == 1 and parts[0].type == "dotted_name" and parts[0].child_count == 1:
        return Binding(text_of(node))
    return Group(parts)


def _number(node: Node) -> Item:
    text = text_of(node).lower().replace("_", "")
    digits = text.rstrip("jl")
    try:
        value = float(digits) if node.type == "float" or text.endswith("j") else int(digits, 0)
    except ValueError:
        return text
    return Literal(value, node, "j" if text.endswith("j") else "")


def _string(node: Node) -> Item:
    items: list[Item] = []
    label = "string"
    for string in code_children(node) if node.type == "concatenated_string" else [node]:
        prefix = text_of(string.child(0)).lower() if string.child_count else ""
        label = "bytes" if "b" in prefix else label
        source, start = string.text or b"", len(prefix)
        for part in string.children[1:]:
            if part.type in ("interpolation", "string_end"):
                # A raw string's last backslashes may be in its end token, so the text is cut from the source.
                quote = len(prefix.lstrip("rbfut"))
                stop = part.start_byte - string.start_byte if part.type == "interpolation" else len(source) - quote
                text = source[start:stop].decode(errors="replace")
                if "f" in prefix or "t" in prefix:
                    text = text.replace("{{", "{").replace("}}", "}")
                if text := text if "r" in prefix else unescape(text):
                    items.append(Literal(text, string))
                if part.type == "interpolation":
                    items.append(part)
                start = part.end_byte - string.start_byte
    return Group(joined_strings(items), label)


def _format(node: Node) -> Item:
    """The text between a format's nested fields has no nodes."""
    source, start = node.text or b"", 0
    items: list[Item] = []
    for part in node.named_children:
        items += [source[start : part.start_byte - node.start_byte].hex(), part]
        start = part.end_byte - node.start_byte
    return Group([*items, source[start:].hex()], "format")


REWRITES: Mapping[str, Callable[[Node], Item]] = {
    **dict.fromkeys(_NUMBERS, _number),
    **dict.fromkeys(_STRINGS, _string),
    **dict.fromkeys(_TUPLES, lambda node: Group(node.children, _tuple_label(node))),
    **dict.fromkeys(_COMPREHENSIONS, lambda node: Group(node.children, scope=True)),
    **dict.fromkeys(("parameters", "lambda_parameters"), _parameters),
    **dict.fromkeys(("for_statement", "for_in_clause"), _binds("left")),
    **dict.fromkeys(("global_statement", "nonlocal_statement"), _foreign),
    **dict.fromkeys(("as_pattern_target", "splat_pattern"), _bound),
    "generator_expression": lambda node: Group(node.children, "generator", scope=True),
    "lambda": lambda node: Group(node.children[1:], "lambda", scope=True),
    "function_definition": lambda node: Group(without(node, "name"), scope=True, closure=node),
    "class_definition": lambda node: Group(
        [*map(_bound, fields(node, "name")), Group(without(node, "name"), scope=True)]
    ),
    "decorator": lambda node: "" if _decorator_name(node) in HINTS else Group(node.children),
    "slice": lambda node: Group([":" if child.type == ":" else child for child in node.children], "slice"),
    "dotted_name": lambda node: Group([*node.children[:1], *map(text_of, node.children[1:])]),
    # The grammar reads `type(x).y = 1` as a type alias, so its sides are no hints.
    "type_alias_statement": lambda node: Group([Group(n.children) if n.type == "type" else n for n in node.children]),
    "unary_operator": lambda node: signed(node, _number, _NUMBERS),
    "named_expression": _binds("name"),
    "attribute": _names("attribute"),
    "keyword_argument": _names("name"),
    "expression_statement": _statement,
    "assignment": _assignment,
    "call": _call,
    "subscript": _subscript,
    "case_pattern": _capture,
    "format_specifier": _format,
}
