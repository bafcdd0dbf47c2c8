"""Lowering Java's expressions to the form."""

from typing import cast

from tree_sitter import Node

from clonelint.languages import canonical
from clonelint.languages.canonical import code_children
from clonelint.languages.forming import Former, operands, span
from clonelint.languages.java.members import REWRITES
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.code import nodes as n
from clonelint.models.code.formats import percent_format
from clonelint.models.code.tree import Expr
from clonelint.models.code.types import Type

_RUNS = ("+", "*", "&&", "||", "&", "|", "^")
_RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
_CHARACTER = Type("character", "char", 16, is_signed=False)
_WHOLE = {"": Type("integer", "int", 32), "L": Type("integer", "long", 64)}  # by a literal's suffix
_FRACTIONS = {"": Type("fraction", "double", 64), "F": Type("fraction", "float", 32)}


class Expressions(Former):
    def __init__(self) -> None:
        super().__init__()
        self.scopes: list[dict[str, str]] = []  # the local variables, each with its declared type

    def declare(self, name: Node, declared: str) -> n.Variable:
        self.scopes[-1][text_of(name)] = declared
        return n.Variable(text_of(name), declared=declared, span=span(name))

    def arguments(self, node: Node) -> tuple[Expr, ...]:
        return tuple(one for listed in fields(node, "arguments") for one in self.expressions(listed))

    def on_identifier(self, node: Node) -> Expr:
        name = text_of(node)
        for scope in reversed(self.scopes):
            if name in scope:
                return n.Variable(name, declared=scope[name], span=span(node))
        return n.Field(None, name, span=span(node))

    def on_this(self, node: Node) -> Expr:
        return n.This(span=span(node))

    def on_super(self, node: Node) -> Expr:
        return n.Super(span=span(node))

    def on_field_access(self, node: Node) -> Expr:
        return n.Field(self.part(node, "object"), field_text(node, "field"), span=span(node))

    def on_method_invocation(self, node: Node) -> Expr:
        name, owner, arguments = field_text(node, "name"), self.optional(node, "object"), self.arguments(node)
        is_format = (field_text(node, "object"), name) == ("String", "format") and bool(arguments)
        formatted = percent_format(arguments[0], arguments[1:], span(node)) if is_format else None
        return formatted or n.Call(owner, name, arguments, span=span(node))

    def on_object_creation_expression(self, node: Node) -> Expr:
        made = n.New(field_text(node, "type"), self.arguments(node), span=span(node))
        if not (body := next((child for child in node.children if child.type == "class_body"), None)):
            return made
        members = tuple(map(self.lower, code_children(body)))
        if not made.arguments and len(members) == 1:
            if isinstance(members[0], n.Lambda):
                return members[0]
            if isinstance(members[0], n.Block):
                return _initialised(made, members[0])
        return n.New(made.declared, (*made.arguments, n.Unknown("class", members, span=span(body))), span=made.span)

    def on_array_creation_expression(self, node: Node) -> Expr:
        if value := self.optional(node, "value"):
            return value.at(span(node))
        sizes = [size for one in node.children if one.type == "dimensions_expr" for size in self.expressions(one)]
        levels = len(sizes) + sum(text_of(one).count("[") for one in node.children if one.type == "dimensions")
        return n.New(field_text(node, "type") + "[]" * levels, tuple(sizes), span=span(node))

    def on_array_initializer(self, node: Node) -> Expr:
        return n.Collection("list", self.expressions(node), span=span(node))

    def on_array_access(self, node: Node) -> Expr:
        return n.Index(self.part(node, "array"), self.part(node, "index"), span=span(node))

    def on_parenthesized_expression(self, node: Node) -> Expr:
        return self.expressions(node)[0]

    def on_binary_expression(self, node: Node) -> Expr:
        sign = field_text(node, "operator")
        parts = tuple(map(self.expression, operands(node, sign) if sign in _RUNS else code_children(node)))
        if sign in ("&&", "||"):
            return n.Logical("and" if sign == "&&" else "or", parts, span=span(node))
        if sign not in _RELATIONS:
            return _arithmetic(sign, parts, node)
        if sign in ("==", "!="):  # of numbers, that they are the same is that they are equal
            same = n.Compare("is", parts[0], parts[1], span=span(node))
            return same if sign == "==" else n.Not(same, span=span(node))
        return n.Compare(cast(n.Relation, sign), parts[0], parts[1], span=span(node))

    def on_assignment_expression(self, node: Node) -> Expr:
        target, value = self.part(node, "left"), self.part(node, "right")
        if not (sign := field_text(node, "operator")[:-1]):
            return n.Assign(target, value, span=span(node))
        acts = any(isinstance(one, n.Call | n.Assign) for one in target.walk())  # and it runs only once
        return n.Assign(target, _arithmetic(sign, (target, value), node), "update" if acts else "", span=span(node))

    def on_update_expression(self, node: Node) -> Expr:
        (operand,) = code_children(node)
        target, is_after = self.expression(operand), node.children[0] == operand
        one = n.Literal(1, type=_WHOLE[""], span=span(node))
        value = _arithmetic(node.children[-1 if is_after else 0].type[0], (target, one), node)
        is_statement = node.parent is not None and node.parent.type in ("expression_statement", "for_statement")
        return n.Assign(target, value, "after" if is_after and not is_statement else "", span=span(node))

    def on_unary_expression(self, node: Node) -> Expr:
        sign, operand = field_text(node, "operator"), self.part(node, "operand")
        if sign == "-" and (value := n.number_of(operand)) is not None:
            negative = operand.type.wrap(-value) if isinstance(value, int) else -value
            return n.Literal(negative, type=operand.type, span=span(node))
        if sign == "!":
            return n.Not(operand, span=span(node))
        return operand if sign == "+" else _arithmetic(sign.replace("-", "negate"), (operand,), node)

    def on_ternary_expression(self, node: Node) -> Expr:
        return n.Choice(*self.expressions(node), span=span(node))

    def on_cast_expression(self, node: Node) -> Expr:
        return n.Convert(self.part(node, "value"), field_text(node, "type"), span=span(node))

    def on_instanceof_expression(self, node: Node) -> Expr:
        value = self.part(node, "left")
        if pattern := self.optional(node, "pattern"):
            return n.IsInstance(value, pattern, span=span(node))
        return self.type_test(node, value, *fields(node, "right", "name"))

    def type_test(self, node: Node, value: Expr, cls: Node, name: Node | None = None) -> Expr:
        """With a `name`, the value is bound to it where the test holds."""
        test = n.IsInstance(value, class_named(cls), span=span(node))
        if not name:
            return test
        bound = n.Assign(self.declare(name, text_of(cls)), value, "binds", span=span(name))
        return n.Logical("and", (test, bound), span=span(node))

    def on_class_literal(self, node: Node) -> Expr:
        return class_named(node.children[0]).at(span(node))

    def on_method_reference(self, node: Node) -> Expr:
        return n.Field(self.expression(node.children[0]), text_of(node.children[-1]), span=span(node))

    def _literal(self, node: Node) -> Expr:
        literal = REWRITES[node.type](node)
        if not isinstance(literal, canonical.Literal):
            return self.unknown(node)
        value, _, suffix = literal
        if isinstance(value, str):
            return n.Literal(value, type=_CHARACTER, span=span(node)) if suffix else n.literal(value, span(node))
        if isinstance(value, int):
            return n.Literal(_WHOLE[suffix].wrap(value), type=_WHOLE[suffix], span=span(node))
        return n.Literal(value, type=_FRACTIONS[suffix], span=span(node))

    on_decimal_integer_literal = on_hex_integer_literal = on_octal_integer_literal = _literal
    on_binary_integer_literal = on_decimal_floating_point_literal = on_hex_floating_point_literal = _literal
    on_string_literal = on_character_literal = _literal

    def on_true(self, node: Node) -> Expr:
        return n.literal({"true": True, "false": False}.get(node.type), span(node))

    on_false = on_null_literal = on_true


def class_named(node: Node) -> n.Namespace:
    return n.Namespace(text_of(node).partition("<")[0].strip(), span=span(node))


def _arithmetic(sign: str, parts: tuple[Expr, ...], node: Node) -> Expr:
    return n.Arithmetic(cast(n.Operator, sign), parts, "truncate" if sign in ("/", "%") else "", span=span(node))


def _initialised(made: n.New, initialiser: n.Block) -> Expr:
    """`new HashMap<>() {{ put(1, 2); }}`: the object is made, and the block's own calls go to it."""
    held = n.Variable(f"'{made.span[0]}", declared=made.declared, span=made.span)
    statements = [
        n.Call(held, one.name, one.arguments, span=one.span) if isinstance(one, n.Call) and not one.owner else one
        for one in initialiser.statements
    ]
    return n.Sequence(n.block([n.Assign(held, made, span=made.span), *statements]), held, span=made.span)
