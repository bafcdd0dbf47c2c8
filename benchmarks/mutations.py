"""Slips to plant in a function. Each kind yields every way to make it, as a list of edits."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from edits import BLOCKS, Edit, Function, is_member_name, replacing, statements, text, walk
from tree_sitter import Node

Variants = Iterator[list[Edit]]

_OPERATORS = {
    **{"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "is": "is not", "is not": "is"},
    **{"in": "not in", "not in": "in", "&&": "||", "||": "&&", "and": "or", "or": "and"},
    **{"+": "-", "-": "+", "*": "+", "/": "*", "//": "*", "%": "*", "+=": "-=", "-=": "+=", "++": "--", "--": "++"},
    **{"<<": ">>", ">>": "<<", ">>>": ">>", "&": "|", "|": "&", "^": "|"},
}
_OPERATIONS = (
    *("binary_expression", "assignment_expression", "update_expression"),
    *("binary_operator", "boolean_operator", "comparison_operator", "augmented_assignment"),
)
_KEYWORDS = {
    **{"true": "false", "false": "true", "True": "False", "False": "True"},
    **{"break": "continue", "continue": "break", "min": "max", "max": "min"},
}
_JUMPS = ("return_statement", "throw_statement", "raise_statement", "break_statement", "continue_statement")
_WRITES = {"assignment": "left", "augmented_assignment": "left", "assignment_expression": "left"}
_BRANCHES = ("if_statement", "for_statement", "enhanced_for_statement", "while_statement")


def operator(function: Function) -> Variants:
    for operation in function.of_type(*_OPERATIONS):
        yield from ([replacing(one, _OPERATORS[one.type])] for one in operation.children if one.type in _OPERATORS)


def number(function: Function) -> Variants:
    for node in function.of_type("integer", "decimal_integer_literal"):
        if text(node).isdecimal():
            yield [replacing(node, str(int(text(node)) + 1))]


def string(function: Function) -> Variants:
    for node in function.of_type("string_fragment", "string_content"):
        yield [replacing(node, f"x{text(node)}")]


def keyword(function: Function) -> Variants:
    for node in function.nodes:
        if not node.child_count and text(node) in _KEYWORDS and not node.type.startswith("string"):
            yield [replacing(node, _KEYWORDS[text(node)])]


def negation(function: Function) -> Variants:
    for node in function.of_type("not_operator", "unary_expression", "unary_operator"):
        if node.children[0].type in ("not", "!", "-"):
            yield [replacing(node, text(node.children[-1]))]


def variable(function: Function) -> Variants:
    """Another variable that exists by then."""
    declared = [*function.parameters, *function.locals]
    for node in function.variables:
        before = {text(one) for one in declared if one.end_byte < node.start_byte - len(function.margin(node))}
        if text(node) in before and node not in declared:
            yield from ([replacing(node, other)] for other in sorted(before - {text(node)}))


def member(function: Function) -> Variants:
    """Another method or field that the function uses."""

    def is_called(name: Node) -> bool:
        after = name.next_sibling or (name.parent and name.parent.next_sibling)
        return bool(after and after.type == "argument_list")

    names = [node for node in function.of_type("identifier") if is_member_name(node)]
    names = [node for node in names if node.parent and node.parent.type != "keyword_argument"]
    for node in names:
        others = {text(one) for one in names if is_called(one) == is_called(node)} - {text(node)}
        yield from ([replacing(node, other)] for other in sorted(others))


def swapped_arguments(function: Function) -> Variants:
    for arguments in function.of_type("argument_list"):
        for one, other in pairwise(statements(arguments)):
            if text(one) != text(other) and other.type != "keyword_argument":
                yield [replacing(one, text(other)), replacing(other, text(one))]


def dropped(function: Function) -> Variants:
    """A statement that declares nothing, or a guard."""
    for block in function.of_type(*BLOCKS):
        for node in statements(block):
            is_guard = node.type == "if_statement" and not node.child_by_field_name("alternative")
            if is_guard or node.type in ("expression_statement", "break_statement", "continue_statement"):
                yield [replacing(node, "" if function.is_java else "pass")]


def moved(function: Function) -> Variants:
    """Two neighbours change places, where one writes what the other uses, or a step passes its guard."""
    for block in function.of_type(*BLOCKS):
        for one, other in pairwise(statements(block)):
            is_movable = one.type != "local_variable_declaration" and other.type not in _JUMPS
            is_guarded = one.type == "if_statement" and other.type == "expression_statement" and _jumps(one)
            if is_movable and (is_guarded or _writes_for(one, other) or _writes_for(other, one)):
                yield [replacing(one, text(other)), replacing(other, text(one))]


def indented(function: Function) -> Variants:
    """A statement goes into the block before it, or a block's last one leaves it."""
    for block in function.of_type(*BLOCKS):
        for node, following in pairwise([*statements(block), None]):
            inner = node.children[-1] if node and node.type in _BRANCHES else None
            if not (node and inner and inner.type == "block" and (steps := statements(inner))):
                continue
            last, close = steps[-1], " }" * function.is_java
            if following and last.type not in _JUMPS and following.type != "local_variable_declaration":
                margin = function.margin(last)
                yield [Edit(last.end_byte, following.end_byte, f"\n{margin}{function.moved(following, margin)}{close}")]
            if len(steps) > 1 and last.type not in _JUMPS:
                margin = function.margin(node)
                yield [Edit(steps[-2].end_byte, node.end_byte, f"{close}\n{margin}{function.moved(last, margin)}")]


def _jumps(statement: Node) -> bool:
    return any(node.type in _JUMPS for node in walk(statement))


def _writes_for(writer: Node, reader: Node) -> bool:
    written = {text(node.child_by_field_name(_WRITES[node.type])) for node in walk(writer) if node.type in _WRITES}
    return any(text(node) in written and not is_member_name(node) for node in walk(reader))


MUTATIONS: tuple[Callable[[Function], Variants], ...] = (
    *(operator, number, string, keyword, negation, variable, member, swapped_arguments),
    *(dropped, moved, indented),
)
