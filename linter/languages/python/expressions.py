"""Lowering Python's expressions to the form."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import cast

from tree_sitter import Node

from clonelint.languages import canonical
from clonelint.languages.canonical import Group, code_children
from clonelint.languages.forming import Former, operands, span
from clonelint.languages.python.members import REWRITES
from clonelint.languages.python.scopes import targets
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.code import nodes as n
from clonelint.models.code import tree
from clonelint.models.code.formats import braces_format, formatted, percent_format
from clonelint.models.code.tree import Expr

_RUNS = ("+", "*", "and", "or", "|")
_CONTAINERS: dict[str, n.Container] = {"list": "list", "set": "set", "dictionary": "map", "generator": "generator"}
_RELATIONS = {"not in": "in", "is not": "is", "<>": "!="}


class Expressions(Former):
    def __init__(self) -> None:
        super().__init__()
        self.owner = ""
        self.names: dict[str, Expr] = {}  # what each name in the function stands for
        self.inner_scopes = 0  # so far in this member

    @contextmanager
    def hiding(self, names: list[str]) -> Iterator[None]:
        """Enter a scope within the function, in which these names are other variables."""
        outer, self.inner_scopes = self.names, self.inner_scopes + 1
        self.names = outer | {name: n.Variable(f"{name}'{self.inner_scopes}") for name in names}
        yield
        self.names = outer

    def on_identifier(self, node: Node) -> Expr:
        meaning = self.names.get(name := text_of(node))
        return meaning.at(span(node)) if meaning else n.Field(None, name, span=span(node))

    def on_attribute(self, node: Node) -> Expr:
        return n.Field(self.part(node, "object"), field_text(node, "attribute"), span=span(node))

    def on_call(self, node: Node) -> Expr:
        called, listed = self.part(node, "function"), node.children[-1]
        arguments = self.expressions(listed) if listed.type == "argument_list" else (self.expression(listed),)
        if not isinstance(called, n.Field):
            return n.Call(called, "", arguments, span=span(node))
        owner, name = called.owner, called.name.replace("__init__", n.CONSTRUCTOR)
        if not owner and (syntax := self._as_syntax(node, name, arguments)):
            return syntax
        if owner and name == "format" and (joined := braces_format(owner, arguments, span(node))):
            return joined
        return n.Call(owner, name, arguments, span=span(node))

    def _as_syntax(self, node: Node, name: str, arguments: tuple[Expr, ...]) -> Expr | None:
        """The builtins for which other languages have syntax."""
        match name, arguments:
            case "super", ():
                return n.Super(span=span(node))
            case "super", (n.Field(None, cls), n.This()) if cls == self.owner.rpartition(".")[2]:
                return n.Super(span=span(node))
            case "isinstance", (value, n.Collection("tuple", (_, _, *_) as classes)):
                tests = (n.IsInstance(value, one, span=span(node)) for one in classes)
                return n.Logical("or", tuple(tests), span=span(node))
            case "isinstance", (value, cls):
                return n.IsInstance(value, cls, span=span(node))
            case "list" | "tuple" | "set", (n.Comprehension("generator" | "list", loops),):
                return n.Comprehension(cast(n.Container, name), loops, span=span(node))
            case "dict", (_, *_) if all(isinstance(one, n.Keyword) for one in arguments):
                keywords = cast(Sequence[n.Keyword], arguments)
                entries = (n.Entry(n.literal(one.name, one.span), one.value, span=one.span) for one in keywords)
                return n.Collection("map", tuple(entries), span=span(node))
        return None

    def on_keyword_argument(self, node: Node) -> Expr:
        return n.Keyword(field_text(node, "name"), self.part(node, "value"), span=span(node))

    def on_subscript(self, node: Node) -> Expr:
        whole, *indices = code_children(node)
        if [index.type for index in indices] == ["slice"]:
            bounds: list[Expr | None] = [None]
            for child in indices[0].children:
                if child.type == ":":
                    bounds.append(None)
                elif not child.is_extra:
                    bounds[-1] = self.expression(child)
            return n.Slice(self.expression(whole), *bounds, span=span(node))
        keys = tuple(map(self.expression, indices))
        is_tuple = any(child.type == "," for child in node.children)
        key = n.Collection("tuple", keys, span=span(node)) if is_tuple else keys[0]
        return n.Index(self.expression(whole), key, span=span(node))

    def on_parenthesized_expression(self, node: Node) -> Expr:
        return self.expressions(node)[0]

    def on_binary_operator(self, node: Node) -> Expr:
        sign = field_text(node, "operator")
        if sign in ("&", "^"):
            return self._bitwise(node)
        parts = tuple(map(self.expression, operands(node, sign) if sign in _RUNS else code_children(node)))
        if sign in ("and", "or"):
            return n.Logical("and" if sign == "and" else "or", parts, span=span(node))
        return self.operation(node, sign, parts)

    on_boolean_operator = on_binary_operator

    def _bitwise(self, node: Node) -> Expr:
        """The grammar has `^` bind more tightly than `&`, where Python has it the other way round."""
        groups: list[list[Expr]] = [[]]
        stack = [node]
        while stack:
            if (one := stack.pop()).type == "binary_operator" and field_text(one, "operator") in ("&", "^"):
                stack += fields(one, "right", "operator", "left")
            elif one.type == "^":
                groups.append([])
            elif one.type != "&":
                groups[-1].append(self.expression(one))
        ands = [
            n.Arithmetic("&", tuple(group), span=(group[0].span[0], group[-1].span[1])) if group[1:] else group[0]
            for group in groups
        ]
        return n.Arithmetic("^", tuple(ands), span=span(node)) if ands[1:] else ands[0].at(span(node))

    def operation(self, node: Node, sign: str, parts: tuple[Expr, ...]) -> Expr:
        if sign == "%":
            values = (
                parts[1].items if isinstance(parts[1], n.Collection) and parts[1].container == "tuple" else parts[1:]
            )
            if joined := percent_format(parts[0], values, span(node)):
                return joined
        if sign == "@":
            return n.Unknown(sign, parts, span=span(node))
        return n.Arithmetic(cast(n.Operator, sign), parts, "floor" if sign in ("//", "%") else "", span=span(node))

    def on_comparison_operator(self, node: Node) -> Expr:
        parts, tests = self.expressions(node), list[Expr]()
        for sign, (left, right) in zip(node.children_by_field_name("operators"), pairwise(parts), strict=False):
            where = span(node) if len(parts) == 2 else (left.span[0], right.span[1])
            test = n.Compare(cast(n.Relation, _RELATIONS.get(sign.type, sign.type)), left, right, span=where)
            tests.append(n.Not(test, span=where) if "not" in sign.type else test)
        return n.Logical("and", tuple(tests), span=span(node)) if tests[1:] else tests[0]

    def on_not_operator(self, node: Node) -> Expr:
        return n.Not(self.part(node, "argument"), span=span(node))

    def on_unary_operator(self, node: Node) -> Expr:
        sign, operand = field_text(node, "operator"), self.part(node, "argument")
        if sign in "+-" and (value := n.number_of(operand)) is not None:
            return n.literal(-value if sign == "-" else value, span(node))
        if sign == "+":
            return n.Unknown(sign, (operand,), span=span(node))
        return n.Arithmetic("negate" if sign == "-" else "~", (operand,), span=span(node))

    def on_conditional_expression(self, node: Node) -> Expr:
        then, test, otherwise = self.expressions(node)
        if node.children[0].type == "named_expression" and isinstance(then, n.Assign):  # the grammar ends it too early
            return n.Assign(then.target, n.Choice(test, then.value, otherwise, span=span(node)), span=span(node))
        return n.Choice(test, then, otherwise, span=span(node))

    def on_named_expression(self, node: Node) -> Expr:
        return n.Assign(self.part(node, "name"), self.part(node, "value"), span=span(node))

    def on_list(self, node: Node) -> Expr:
        items = self.expressions(node)
        if node.type == "tuple_pattern" and len(items) == 1 and not any(one.type == "," for one in node.children):
            return items[0]
        return n.Collection(_CONTAINERS.get(node.type.removesuffix("_pattern"), "tuple"), items, span=span(node))

    on_set = on_dictionary = on_tuple = on_expression_list = on_list
    on_pattern_list = on_tuple_pattern = on_list_pattern = on_list

    def on_pair(self, node: Node) -> Expr:
        return n.Entry(self.part(node, "key"), self.part(node, "value"), span=span(node))

    def on_list_comprehension(self, node: Node) -> Expr:
        item, *clauses = code_children(node)
        first = self.part(clauses[0], "right")  # which the new names don't hide
        with self.hiding([name for clause in clauses for left in fields(clause, "left") for name in targets(left)]):
            inner: tree.Node = n.Yield(self.expression(item), span=span(item))
            for clause in reversed(clauses):
                if clause.type == "if_clause":
                    inner = n.when(self.expressions(clause)[0], [inner], span=span(clause))
                else:
                    source = first if clause == clauses[0] else self.part(clause, "right")
                    inner = n.ForEach("", self.part(clause, "left"), source, n.block([inner]), span=span(clause))
        return n.Comprehension(_CONTAINERS[node.type.partition("_")[0]], inner, span=span(node))

    on_set_comprehension = on_dictionary_comprehension = on_generator_expression = on_list_comprehension

    def on_lambda(self, node: Node) -> Expr:
        listed = [one for parameters in fields(node, "parameters") for one in code_children(parameters)]
        defaults = {one.id: self.optional(one, "value") for one in listed}  # which the new names don't hide
        with self.hiding([name for one in listed for name in targets(one)]):
            return n.Lambda(self.parameters(listed, defaults), self.part(node, "body"), span=span(node))

    def parameters(self, listed: list[Node], defaults: dict[int, Expr | None]) -> tuple[n.Parameter, ...]:
        """`defaults` has each one's, by its node's id."""
        found: list[n.Parameter] = []
        is_keyword = False
        for one in listed:
            written = text_of(one)
            if written == "/":
                found = [n.Parameter(old.variable, old.default, "positional", span=old.span) for old in found]
            for name in targets(one):
                variable = cast(n.Variable, self.names[name]).at(span(one))
                found.append(n.Parameter(variable, defaults[one.id], _passing(written, is_keyword), span=span(one)))
            is_keyword |= written.startswith("*")
        return tuple(found)

    def on_yield(self, node: Node) -> tree.Node:
        values = self.expressions(node)
        if not any(child.type == "from" for child in node.children):
            return n.Yield(next(iter(values), None), span=span(node))
        item = n.Variable("item'", span=span(node))
        return n.ForEach("", item, values[0], n.block([n.Yield(item, span=span(node))]), span=span(node))

    def on_integer(self, node: Node) -> Expr:
        literal = REWRITES[node.type](node)
        if not isinstance(literal, canonical.Literal) or literal.suffix:
            return self.unknown(node)
        return n.literal(literal.value, span(node))

    on_float = on_integer

    def on_string(self, node: Node) -> Expr:
        pieces = REWRITES[node.type](node)
        assert isinstance(pieces, Group)
        parts = [
            self.expression(piece) if isinstance(piece, Node) else n.literal(str(piece.value), span(node))
            for piece in pieces.items
            if isinstance(piece, Node | canonical.Literal)
        ]
        joined = n.text(parts, span(node))
        return n.Convert(joined, "bytes", span=span(node)) if pieces.label == "bytes" else joined

    on_concatenated_string = on_string

    def on_interpolation(self, node: Node) -> Expr:
        conversion = field_text(node, "type_conversion")[1:].replace("s", "")
        layout = "=" * any(child.type == "=" for child in node.children) + field_text(node, "format_specifier")[1:]
        return formatted(self.part(node, "expression"), layout + conversion, span(node))

    def on_true(self, node: Node) -> Expr:
        return n.literal({"true": True, "false": False}.get(node.type), span(node))

    on_false = on_none = on_true


def _passing(parameter: str, follows_star: bool) -> n.Passing:
    if parameter.startswith("*"):
        return "**" if parameter.startswith("**") else "*"
    return "keyword" if follows_star else ""
