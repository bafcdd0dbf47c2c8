"""Edits that keep a function's behaviour. Each kind yields every way to make it, as a list of edits."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from edits import BLOCKS, Edit, Function, part, replacing, statements, text
from mutations import Variants
from tree_sitter import Node

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_ATOMS = ("identifier", "integer", "decimal_integer_literal")
_EXITS = ("return_statement", "throw_statement", "raise_statement")
_INNER_FUNCTIONS = ("lambda_expression", "class_body")


def renamed_local(function: Function) -> Variants:
    """Only where each use of the name is that variable."""
    names = [text(node) for node in (*function.parameters, *function.locals)]
    if function.of_type("global_statement", "nonlocal_statement", "class_definition", *_INNER_FUNCTIONS):
        return
    for declared in function.locals:
        uses = [node for node in function.variables if text(node) == text(declared)]
        is_parameter = text(declared) in map(text, function.parameters)
        if uses[0] == declared and not is_parameter and (not function.is_java or names.count(text(declared)) == 1):
            yield [replacing(node, "fresh") for node in uses]


def named_result(function: Function) -> Variants:
    declared = text(function.node.child_by_field_name("type"))
    for node in _own_statements(function, "return_statement"):
        if (values := statements(node)) and values[0].type not in _ATOMS:
            value, margin = text(values[0]), function.margin(node)
            new = f"{declared} fresh = {value};\n{margin}return fresh;"
            yield [replacing(node, new if function.is_java else f"fresh = {value}\n{margin}return fresh")]


def named_condition(function: Function) -> Variants:
    for node in _own_statements(function, "if_statement"):
        condition, margin = part(node, "condition"), function.margin(node)
        new = f"boolean fresh = {text(condition)};\n{margin}if (fresh)"
        new = new if function.is_java else f"fresh = {text(condition)}\n{margin}if fresh"
        yield [Edit(node.start_byte, condition.end_byte, new)]


def inverted_branch(function: Function) -> Variants:
    for node in function.of_type("if_statement"):
        condition, then = part(node, "condition"), part(node, "consequence")
        if (otherwise := _else_block(node)) and then.type == "block":
            negated = f"(!{text(condition)})" if function.is_java else f"not ({text(condition)})"
            yield [replacing(condition, negated), replacing(then, text(otherwise)), replacing(otherwise, text(then))]


def mirrored_comparison(function: Function) -> Variants:
    for node in function.of_type("binary_expression", "comparison_operator"):
        left, sign, right = node.children[0], node.children[1], node.children[-1]
        if node.child_count == 3 and sign.type in _MIRRORED and left.type in _ATOMS and right.type in _ATOMS:
            yield [replacing(node, f"{text(right)} {_MIRRORED[sign.type]} {text(left)}")]


def spelt_out_step(function: Function) -> Variants:
    """`i += 1` and `i++` become `i = i + 1`."""
    for node in (statement.children[0] for statement in function.of_type("expression_statement")):
        target, *rest = node.children or [node]
        signs = [text(one) for one in rest]
        if target.type == "identifier" and signs in (["++"], ["--"], ["+=", "1"], ["-=", "1"]):
            yield [replacing(node, f"{text(target)} = {text(target)} {signs[0][0]} 1")]


def nested_conditions(function: Function) -> Variants:
    for node in _own_statements(function, "if_statement"):
        condition, then = part(node, "condition"), part(node, "consequence")
        test = condition.named_children[0] if function.is_java else condition
        if text(test.child_by_field_name("operator")) in ("&&", "and") and not node.child_by_field_name("alternative"):
            left, right, margin = text(part(test, "left")), text(part(test, "right")), function.margin(node)
            if function.is_java:
                yield [replacing(node, f"if ({left}) {{ if ({right}) {text(then)} }}")]
            elif function.starts_line(then):
                inner = f"{function.margin(then)}    "
                new = f"if {left}:\n{margin}    if {right}:\n{inner}{function.moved(then, inner)}"
                yield [replacing(node, new)]


def spelt_out_choice(function: Function) -> Variants:
    """A returned conditional expression becomes two returns."""
    for node in _own_statements(function, "return_statement"):
        for value in statements(node):
            if value.type == "ternary_expression":
                test, then, otherwise = map(text, statements(value))
                yield [replacing(node, f"if ({test}) {{ return {then}; }} return {otherwise};")]
            elif value.type == "conditional_expression":
                (then, test, otherwise), margin = map(text, statements(value)), function.margin(node)
                yield [replacing(node, f"if {test}:\n{margin}    return {then}\n{margin}return {otherwise}")]


def else_after_exit(function: Function) -> Variants:
    """A block's last statement goes into an `else` of the guard before it."""
    for block in function.of_type(*BLOCKS):
        for guard, last in pairwise(statements(block)[-2:]):
            if guard.type != "if_statement" or guard.child_by_field_name("alternative"):
                continue
            then, margin = part(guard, "consequence"), function.margin(guard)
            if then.type == "block" and any(step.type in _EXITS for step in statements(then)):
                inner = f"{margin}    "
                new = f"else {{ {text(last)} }}" if function.is_java else f"else:\n{inner}{function.moved(last, inner)}"
                yield [replacing(last, new)]


def _own_statements(function: Function, kind: str) -> Iterator[Node]:
    """Those that stand in a block on a line of their own, in a function that holds no other."""
    if not function.of_type(*_INNER_FUNCTIONS):
        for node in function.of_type(kind):
            if node.parent and node.parent.type in BLOCKS and function.starts_line(node):
                yield node


def _else_block(branch: Node) -> Node | None:
    """None after an `else if`."""
    otherwise = branch.child_by_field_name("alternative")
    if otherwise and otherwise.type == "else_clause":
        return part(otherwise, "body")
    return otherwise if otherwise and otherwise.type == "block" else None


REFACTORINGS: tuple[Callable[[Function], Variants], ...] = (
    *(renamed_local, named_result, named_condition, inverted_branch, mirrored_comparison),
    *(spelt_out_step, nested_conditions, spelt_out_choice, else_after_exit),
)
