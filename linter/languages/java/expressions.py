"""Java's expressions as forms. Declared types tell a division's kind, a string's `+` and a library's methods."""

import re

from tree_sitter import Node

from clonelint.languages.canonical import Literal, code_children
from clonelint.languages.forming import Former, made, operands, percent_format, span
from clonelint.languages.java.members import REWRITES
from clonelint.languages.java.types import FRACTIONS, INTEGERS, Types, element, plain, promoted
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.twins.form import NOTHING, Term, number, text, value_of

_SIGNS = {"&&": "and", "||": "or"}
_RUNS = ("+", "*", "&&", "||", "&", "|", "^")
_BUILDERS = ("StringBuilder", "StringBuffer")
_QUALIFIED = re.compile(r"(?:java|javax|org|com|net|io)(?:\.[a-z]\w*)+\.([A-Z]\w*)")


class Expressions(Former):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self.file, self.owner = Types(root), ""
        self.scopes: list[dict[str, str]] = []  # the locals, with their types
        self.types: dict[int, str] = {}  # of the expressions so far, by their nodes' ids, where it is known

    def type_of(self, node: Node | None) -> str:
        return self.types.get(node.id, "") if node else ""

    def declare(self, name: Node, kind: str) -> Term:
        self.scopes[-1][text_of(name)] = kind
        return made("variable", name, label=text_of(name))

    def on_identifier(self, node: Node) -> Term:
        name = text_of(node)
        for scope in reversed(self.scopes):
            if name in scope:
                self.types[node.id] = scope[name]
                return made("variable", node, label=name)
        if kind := self.file.field(self.owner, name):
            self.types[node.id] = kind
        elif name in self.file.static_imports:
            return made("field", node, self._class(node, self.file.static_imports[name]), label=name)
        elif name[0].isupper() and not name.isupper():
            return self._class(node, name)
        return made("field", node, Term("self"), label=name)

    def _class(self, node: Node, name: str) -> Term:
        if name == self.owner.rpartition(".")[2]:
            return made("self", node)
        return made("module", node, label=name, note="library" * self.file.is_library(name))

    def on_this(self, node: Node) -> Term:
        return made("self", node)

    def on_super(self, node: Node) -> Term:
        return made("super", node)

    def on_field_access(self, node: Node) -> Term:
        if node.end_byte - node.start_byte < 200 and (qualified := _QUALIFIED.fullmatch(text_of(node))):
            return made("module", node, label=qualified[1], note="library" * text_of(node).startswith("java"))
        whose, name = self.part(node, "object"), field_text(node, "field")
        self.types[node.id] = "int" if name == "length" else self.file.field(self.owner, name) * (whose.kind == "self")
        return made("field", node, whose, label=name)

    def on_method_invocation(self, node: Node) -> Term:
        name, receiver = field_text(node, "name"), node.child_by_field_name("object")
        whose = self.term(receiver) if receiver else Term("self")
        if not receiver and name in self.file.static_imports:
            whose = self._class(node, self.file.static_imports[name])
        listed = [one for arguments in fields(node, "arguments") for one in code_children(arguments)]
        arguments, kind = [self.term(one) for one in listed], self.type_of(receiver)
        self.types[node.id] = self.file.result(name, whose, kind, [self.type_of(one) for one in listed])
        if kind in _BUILDERS and name in ("append", "appendCodePoint") and len(arguments) == 1:
            self.types[node.id] = kind
            if name == "appendCodePoint":
                arguments = [made("cast", listed[0], *arguments, label="character")]
            if whose.kind == "assign":
                return made(
                    "assign", node, whose.parts[0], text([whose.parts[1], *arguments], span(node)), note="in place"
                )
            joined = text([whose, *arguments], span(node))
            return (
                made("assign", node, whose, joined, note="in place") if whose.kind in ("variable", "field") else joined
            )
        if name == "toString" and not arguments and whose.kind != "super":
            return text([whose], span(node))
        has_layout = (whose.label, name) == ("String", "format") and arguments and arguments[0].kind == "string"
        if has_layout and (formatted := percent_format(arguments[0], arguments[1:], node)):
            return formatted
        is_library = whose.note == "library" or self.file.is_library(plain(kind))
        return made(
            "call", node, whose, *arguments, label=name, note="bits" if kind == "BitSet" else "library" * is_library
        )

    def on_object_creation_expression(self, node: Node) -> Term:
        self.types[node.id] = kind = plain(field_text(node, "type"))
        listed = [one for arguments in fields(node, "arguments") for one in code_children(arguments)]
        arguments = [self.term(one) for one in listed]
        if kind in _BUILDERS:
            given = zip(arguments, map(self.type_of, listed), strict=True)
            return text([one for one, its_type in given if its_type not in INTEGERS], span(node))
        for body in (child for child in node.children if child.type == "class_body"):
            members = self.terms(body)
            if not arguments and [member.kind for member in members] == ["lambda"]:
                return members[0]
            arguments.append(made("other", body, *members, label="class"))
        return made("call", node, NOTHING, *arguments, label=kind, note="library" * self.file.is_library(kind))

    def on_array_creation_expression(self, node: Node) -> Term:
        if value := node.child_by_field_name("value"):
            return self.term(value)
        sizes = [size for one in node.children if one.type == "dimensions_expr" for size in self.terms(one)]
        return made("call", node, NOTHING, *sizes, label=f"{plain(field_text(node, 'type'))}[]", note="library")

    def on_array_initializer(self, node: Node) -> Term:
        return made("list", node, *self.terms(node), label="list")

    def on_array_access(self, node: Node) -> Term:
        parts = self.part(node, "array"), self.part(node, "index")
        self.types[node.id] = element(self.type_of(node.child_by_field_name("array")))
        return made("index", node, *parts)

    def on_parenthesized_expression(self, node: Node) -> Term:
        (inner, *_) = code_children(node)
        term = self.term(inner)
        self.types[node.id] = self.type_of(inner)
        return term

    def on_binary_expression(self, node: Node) -> Term:
        sign = field_text(node, "operator")
        listed = operands(node, sign) if sign in _RUNS else code_children(node)
        return self._operation(node, sign, listed, [self.term(one) for one in listed])

    def _operation(self, node: Node, sign: str, listed: list[Node], parts: list[Term]) -> Term:
        kinds = [self.type_of(one) for one in listed]
        if sign == "+" and "String" in kinds:
            self.types[node.id] = "String"
            if (first := kinds.index("String")) > 1:
                parts[:first] = [made("+", node, *parts[:first])]
            return text(parts, span(node))
        if sign in ("+", "-", "*", "/", "%"):
            self.types[node.id] = kind = promoted(kinds)
            if sign == "/":
                return made("//" if kind in INTEGERS else "/", node, *parts, note="" if kind else "untyped")
        elif sign in ("<<", ">>", ">>>", "&", "|", "^"):
            self.types[node.id] = promoted(kinds[:1])
        return made(
            _SIGNS.get(sign, sign), node, *parts, note="identity" * (sign in ("==", "!=") and {*kinds} == {"String"})
        )

    def on_assignment_expression(self, node: Node) -> Term:
        listed = fields(node, "left", "right")
        target, value = parts = [self.term(one) for one in listed]
        if sign := field_text(node, "operator")[:-1]:
            value = self._operation(node, sign, listed, parts)
        return made("assign", node, target, value)

    def on_update_expression(self, node: Node) -> Term:
        (operand,) = code_children(node)
        target, is_after = self.term(operand), node.children[0] == operand
        self.types[node.id] = self.type_of(operand)
        value = made(node.children[-1 if is_after else 0].type[0], node, target, number(1, span(node)))
        return made("assign", node, target, value, label="after" * is_after)

    def on_unary_expression(self, node: Node) -> Term:
        sign, operand = field_text(node, "operator"), self.part(node, "operand")
        self.types[node.id] = self.type_of(node.child_by_field_name("operand"))
        if sign == "-" and operand.kind == "number":
            return number(-value_of(operand), span(node))
        return operand if sign == "+" else made({"!": "not", "-": "negate"}.get(sign, sign), node, operand)

    def on_ternary_expression(self, node: Node) -> Term:
        parts = self.terms(node)
        self.types[node.id] = promoted([self.type_of(one) for one in fields(node, "consequence", "alternative")])
        return made("choice", node, *parts)

    def on_cast_expression(self, node: Node) -> Term:
        value, kind = self.part(node, "value"), field_text(node, "type")
        self.types[node.id] = kind
        if kind not in INTEGERS and kind not in FRACTIONS:
            return value
        is_cut = kind in INTEGERS and self.type_of(node.child_by_field_name("value")) in FRACTIONS
        return made("cast", node, value, label=kind, note="truncates" * is_cut)

    def on_instanceof_expression(self, node: Node) -> Term:
        value = self.part(node, "left")
        if pattern := node.child_by_field_name("pattern"):
            return made("is-a", node, value, self.term(pattern))
        kind = field_text(node, "right")
        test = made("is-a", node, value, made("module", node, label=plain(kind)))
        for name in fields(node, "name"):
            return made("and", node, test, made("assign", name, self.declare(name, kind), value, label="binds"))
        return test

    def on_class_literal(self, node: Node) -> Term:
        return made("module", node, label=plain(text_of(node.children[0])))

    def on_method_reference(self, node: Node) -> Term:
        return made("field", node, self.term(node.children[0]), label=text_of(node.children[-1]))

    def _literal(self, node: Node) -> Term:
        literal = REWRITES[node.type](node)
        if not isinstance(literal, Literal):
            return self.other(node)
        if isinstance(literal.value, str):
            self.types[node.id] = "char" if literal.suffix else "String"
            return made("string", node, label=literal.value)
        kind = {"L": "long", "F": "float"}.get(literal.suffix, "int" if isinstance(literal.value, int) else "double")
        self.types[node.id] = kind
        term = number(literal.value, span(node))
        return made("cast", node, term, label=kind) if literal.suffix else term

    on_decimal_integer_literal = on_hex_integer_literal = on_octal_integer_literal = _literal
    on_binary_integer_literal = on_decimal_floating_point_literal = on_hex_floating_point_literal = _literal
    on_string_literal = on_character_literal = _literal

    def on_true(self, node: Node) -> Term:
        return made("constant", node, label=node.type.removesuffix("_literal"))

    on_false = on_null_literal = on_true
