"""Java in the tree that both languages share."""

from collections.abc import Callable

from tree_sitter import Node

from clonelint.languages.java.outline import CLASSES, FUNCTIONS, parameter_name
from clonelint.languages.language import Lowered, Lowering
from clonelint.languages.syntax import field_text, fields, text_of

_OPERATORS = {"&&": "and", "||": "or", ">>>": ">>", ">>>=": ">>=", "=": "assign"}
# Methods, by name and number of arguments, for what Python writes as syntax.
_AS_SYNTAX = {
    ("size", 0): "length",
    ("length", 0): "length",
    ("get", 1): "index",
    ("charAt", 1): "index",
    ("equals", 1): "==",
}


def _declaration(kind: str) -> Callable[[Node], Lowered]:
    def lowered(node: Node) -> Lowered:
        name = node.child_by_field_name("name")
        return kind, text_of(name), [child for child in node.named_children if child != name]

    return lowered


def _declarator(node: Node) -> Lowered:
    declared: Lowered = ("declared", field_text(node, "name"), ())
    parts = fields(node, "name", "value")
    return ("assign", "", [declared, *parts]) if len(parts) == 2 else declared


def _if(node: Node) -> Lowered:
    otherwise: list[Lowered] = [("else", "", [branch]) for branch in fields(node, "alternative")]
    return "if", "", [*fields(node, "condition", "consequence"), *otherwise]


def _for(node: Node) -> Lowered:
    """A loop that counts up to a limit is Python's loop over a range."""
    head = fields(node, "init", "condition", "update")
    if len(head) == 3 and field_text(head[1], "operator") in ("<", "<=", ">", ">="):
        for counter in fields(head[0], "declarator"):
            start = [value for value in fields(counter, "value") if text_of(value) != "0"]
            counted: Lowered = ("call", "range", [*start, *fields(head[1], "right")])
            name = field_text(counter, "name")
            return "for", "", [("declared", name, ()), ("name", name, ()), counted, *fields(node, "body")]
    return "while", "", node.named_children


def _field(node: Node) -> Lowered:
    owner, name = node.children[0], field_text(node, "field")
    if owner.type == "this":
        return "name", name, ()
    return ("length", "", [owner]) if name == "length" else ("field", name, [owner])


def _call(node: Node) -> Lowered:
    name = field_text(node, "name")
    whose = node.child_by_field_name("object")
    owner, arguments = [whose] if whose and whose.type != "this" else [], node.named_children[-1].named_children
    if owner:
        if kind := _AS_SYNTAX.get((name, len(arguments))):
            return kind, "", [*owner, *arguments]
        if name in ("contains", "containsKey") and len(arguments) == 1:
            return "in", "", [*arguments, *owner]
        if name in ("put", "set") and len(arguments) == 2:
            return "assign", "", [("index", "", [*owner, arguments[0]]), arguments[1]]
    return "call", name, [*owner, *arguments]


def _creation(node: Node) -> Lowered:
    created = field_text(node, "type").partition("<")[0].rpartition(".")[2].strip()
    return "call", created, [child for child in node.named_children if child.type in ("argument_list", "class_body")]


def _operation(node: Node) -> Lowered:
    operator = field_text(node, "operator")
    return _OPERATORS.get(operator, operator), "", node.named_children


def _unary(node: Node) -> Lowered:
    return {"-": "negate", "~": "~", "!": "not"}.get(node.children[0].type, ""), "", node.named_children


def _update(node: Node) -> Lowered:
    kind = "+=" if any(child.type == "++" for child in node.children) else "-="
    return kind, "", [*node.named_children, ("number", "1", ())]


LOWERING: Lowering = {
    **dict.fromkeys(("package_declaration", "import_declaration", "module_declaration"), "skip"),
    **dict.fromkeys(("modifiers", "type_parameters", "dimensions", "throws"), "skip"),
    **dict.fromkeys(("type_identifier", "generic_type", "scoped_type_identifier", "array_type"), "type"),
    **dict.fromkeys(("line_comment", "block_comment"), "comment"),
    **dict.fromkeys(CLASSES, _declaration("class")),
    **dict.fromkeys(FUNCTIONS, _declaration("function")),
    **dict.fromkeys((f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary")), "number"),
    **dict.fromkeys(("decimal_floating_point_literal", "hex_floating_point_literal"), "number"),
    **dict.fromkeys(("string_literal", "character_literal"), lambda node: ("string", text_of(node)[1:-1], ())),
    **dict.fromkeys(("binary_expression", "assignment_expression"), _operation),
    **dict.fromkeys(("while_statement", "do_statement"), "while"),
    **dict.fromkeys(("switch_block_statement_group", "switch_rule"), "case"),
    **dict.fromkeys(("array_initializer", "array_creation_expression"), "list"),
    **dict.fromkeys(("try_with_resources_statement", "synchronized_statement"), "with"),
    **dict.fromkeys(
        ("formal_parameter", "spread_parameter"),
        lambda node: ("parameter", parameter_name(node), fields(node, "type")),
    ),
    "enhanced_for_statement": lambda node: (
        "for",
        "",
        [("declared", field_text(node, "name"), ()), *node.named_children],
    ),
    "instanceof_expression": lambda node: ("is-a", "", [node.children[0], ("name", field_text(node, "right"), ())]),
    "explicit_constructor_invocation": "call",
    "variable_declarator": _declarator,
    "if_statement": _if,
    "for_statement": _for,
    "field_access": _field,
    "method_invocation": _call,
    "object_creation_expression": _creation,
    "unary_expression": _unary,
    "update_expression": _update,
    "identifier": "name",
    "this": "name",
    "lambda_expression": "lambda",
    "switch_expression": "switch",
    "try_statement": "try",
    "catch_clause": "catch",
    "finally_clause": "finally",
    "return_statement": "return",
    "throw_statement": "throw",
    "break_statement": "break",
    "continue_statement": "continue",
    "assert_statement": "assert",
    "yield_statement": "yield",
    "ternary_expression": "choice",
    "array_access": "index",
    "true": "true",
    "false": "false",
    "null_literal": "null",
}
