"""Python in the tree that both languages share."""

from tree_sitter import Node

from clonelint.languages.language import Lowered, Lowering
from clonelint.languages.python.outline import STRINGS, bases, is_lone_string, parameter_name
from clonelint.languages.syntax import field_text, fields, text_of

_RECEIVERS = frozenset({"self", "cls"})
_OPERATORS = {"//": "/", "//=": "/=", "@": "*", "@=": "*=", "is": "==", "is not": "!=", "<>": "!="}


def _parameters(node: Node) -> Lowered:
    lowered: list[Lowered] = []
    for child in node.named_children:
        if (name := parameter_name(child)) and name not in _RECEIVERS:
            lowered.append(("parameter", name, fields(child, "type")))
    return "", "", lowered


def _statement(node: Node) -> Lowered:
    parts = node.named_children
    is_doc = len(parts) == 1 and parts[0].type in STRINGS and is_lone_string(node)
    return ("comment", text_of(node), ()) if is_doc else ("", "", parts)


def _if(node: Node) -> Lowered:
    """`elif` is an `if` inside an `else`, as in Java."""
    rest: list[Node | Lowered] = []
    for clause in reversed(node.children_by_field_name("alternative")):
        is_last = clause.type == "else_clause"
        rest = [clause] if is_last else [("else", "", [("if", "", [*clause.named_children, *rest])])]
    return "if", "", [*fields(node, "condition", "consequence"), *rest]


def _declared(target: Node) -> list[Lowered]:
    if (kind := target.type) == "identifier":
        return [("declared", text_of(target), ())]
    targets = target.named_children if kind.endswith(("pattern", "pattern_list")) else [target]
    names = (t.child_by_field_name("attribute") if t.type == "attribute" else t for t in targets)
    return [("declared", text_of(name), ()) for name in names if name and name.type == "identifier"]


def _assignment(node: Node) -> Lowered:
    parts = node.named_children
    if not node.child_by_field_name("right"):
        return "", "", [*_declared(parts[0]), *fields(node, "type")]
    return "assign", "", [*_declared(parts[0]), *parts]


def _for(node: Node) -> Lowered:
    return "for", "", [*(name for left in fields(node, "left") for name in _declared(left)), *node.named_children]


def _attribute(node: Node) -> Lowered:
    parts = node.named_children
    owner, name = parts[0], text_of(parts[-1])
    if owner.type == "identifier" and text_of(owner) in _RECEIVERS:
        return "name", name, ()
    return "field", name, [owner]


def _call(node: Node) -> Lowered:
    callee, *_, listed = node.children
    arguments = listed.named_children if listed.type == "argument_list" else [listed]
    if callee.type == "attribute":
        _, name, owner = _attribute(callee)
        return "call", name, [*owner, *arguments]
    if callee.type != "identifier":
        return "call", "", [callee, *arguments]
    name = text_of(callee)
    if name == "len":
        return "length", "", arguments
    if name == "isinstance":
        return "is-a", "", arguments
    return "call", name, arguments


def _operation(node: Node) -> Lowered:
    operator = field_text(node, "operator")
    return _OPERATORS.get(operator, operator), "", node.named_children


def _comparison(node: Node) -> Lowered:
    operator = " ".join(field_text(node, "operators").split())
    if operator == "not in":
        return "not", "", [("in", "", node.named_children)]
    return _OPERATORS.get(operator, operator), "", node.named_children


def _unary(node: Node) -> Lowered:
    return {"-": "negate", "~": "~"}.get(node.children[0].type, ""), "", node.named_children


def _string(node: Node) -> Lowered:
    parts = node.named_children[1:-1]  # without the quotes
    if len(parts) == 1 and parts[0].type == "string_content":
        return "string", text_of(parts[0]), ()
    text = " ".join([text_of(part) for part in parts if part.type == "string_content"])
    return "string", text, [value for part in parts for value in fields(part, "expression")]


def _conditional(node: Node) -> Lowered:
    """The condition comes first, as in Java."""
    parts = [child for child in node.named_children if not child.is_extra]
    return "choice", "", [*parts[1:2], *parts[:1], *parts[2:]]


LOWERING: Lowering = {
    **dict.fromkeys(("import_statement", "import_from_statement", "future_import_statement"), "skip"),
    **dict.fromkeys(("decorator", "global_statement", "nonlocal_statement"), "skip"),
    **dict.fromkeys(("list", "tuple", "set", "expression_list", "pattern_list", "tuple_pattern"), "list"),
    **dict.fromkeys(("list_comprehension", "set_comprehension"), "comprehension"),
    **dict.fromkeys(("dictionary_comprehension", "generator_expression"), "comprehension"),
    **dict.fromkeys(("binary_operator", "boolean_operator", "augmented_assignment"), _operation),
    **dict.fromkeys(("parameters", "lambda_parameters"), _parameters),
    **dict.fromkeys(("integer", "float"), "number"),
    **dict.fromkeys(("for_statement", "for_in_clause"), _for),
    "class_definition": lambda node: (
        "class",
        field_text(node, "name"),
        [*(("type", text_of(base), ()) for base in bases(node)), *fields(node, "body")],
    ),
    "function_definition": lambda node: ("function", field_text(node, "name"), node.named_children[1:]),
    "keyword_argument": lambda node: ("", "", [("type", field_text(node, "name"), ()), *fields(node, "value")]),
    "expression_statement": _statement,
    "if_statement": _if,
    "assignment": _assignment,
    "attribute": _attribute,
    "call": _call,
    "comparison_operator": _comparison,
    "unary_operator": _unary,
    "string": _string,
    "conditional_expression": _conditional,
    "identifier": "name",
    "comment": "comment",
    "type": "type",
    "lambda": "lambda",
    "else_clause": "else",
    "if_clause": "if",
    "while_statement": "while",
    "match_statement": "switch",
    "case_clause": "case",
    "try_statement": "try",
    "except_clause": "catch",
    "finally_clause": "finally",
    "with_statement": "with",
    "return_statement": "return",
    "raise_statement": "throw",
    "break_statement": "break",
    "continue_statement": "continue",
    "assert_statement": "assert",
    "yield": "yield",
    "delete_statement": "delete",
    "named_expression": "assign",
    "subscript": "index",
    "slice": "slice",
    "dictionary": "map",
    "not_operator": "not",
    "true": "true",
    "false": "false",
    "none": "null",
}
