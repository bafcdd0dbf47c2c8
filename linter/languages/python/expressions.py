"""Python's expressions as forms."""

import string
from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from clonelint.languages.canonical import Group, Literal, code_children
from clonelint.languages.forming import Former, block, formatted, made, operands, percent_format, span
from clonelint.languages.python.members import REWRITES
from clonelint.languages.python.scopes import imports, targets
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.twins.form import NOTHING, Term, number, text, value_of

_RUNS = ("+", "*", "and", "or", "|")
_COLLECTIONS = {"list": "list", "tuple": "tuple", "set": "set", "dict": "map"}
_EMPTY = block(())


class Expressions(Former):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self.imports, self.owner = imports(root), ""
        self.names: dict[str, Term] = {}  # what each name in the function stands for
        self._inner = 0  # scopes so far in this member

    @contextmanager
    def hiding(self, names: list[str]) -> Iterator[None]:
        """A scope within the function."""
        outer, self._inner = {name: self.names.get(name) for name in names}, self._inner + 1
        self.names.update({name: Term("variable", f"{name}'{self._inner}") for name in names})
        yield
        for name, meaning in outer.items():
            del self.names[name]
            self.names.update({name: meaning} if meaning else {})

    def on_identifier(self, node: Node) -> Term:
        name = text_of(node)
        if meaning := self.names.get(name):
            return meaning._replace(span=span(node))
        if name in self.imports:
            return made("module", node, label=self.imports[name])
        return made("field", node, NOTHING, label=name)

    def on_attribute(self, node: Node) -> Term:
        whose, name = self.part(node, "object"), field_text(node, "attribute")
        if whose.kind == "module":
            return made("module", node, label=f"{whose.label}.{name}")
        return made("field", node, made("self", node) if self._is_own_class(whose) else whose, label=name)

    def _is_own_class(self, term: Term) -> bool:
        return term.kind == "field" and term.parts[0] is NOTHING and term.label == self.owner.rpartition(".")[2]

    def on_call(self, node: Node) -> Term:
        called, listed = self.part(node, "function"), node.children[-1]
        arguments = self.terms(listed) if listed.type == "argument_list" else [self.term(listed)]
        if called.kind == "module":
            module, _, name = called.label.rpartition(".")
            called = called._replace(kind="field", label=name, parts=(called._replace(label=module),))
        elif called.kind == "variable" and called.note == "function":
            called = called._replace(kind="field", parts=(NOTHING,))
        elif called.kind != "field":
            return made("call", node, called, *arguments)
        whose, name = called.parts[0], called.label
        if whose is NOTHING and (idiom := self._builtin(node, name, arguments)):
            return idiom
        if whose.kind == "string" and name == "format" and (joined := _braces_format(whose, arguments, node)):
            return joined
        return made("call", node, whose, *arguments, label=name)

    def _builtin(self, node: Node, name: str, arguments: list[Term]) -> Term | None:
        kinds = [argument.kind for argument in arguments]
        if name == "super" and (not arguments or self._is_own_class(arguments[0])):
            return made("super", node)
        if name == "str" and len(arguments) == 1:
            return text(arguments, span(node))
        if name == "isinstance" and len(arguments) == 2 and (kinds[1] != "list" or arguments[1].parts):
            classes = arguments[1].parts if kinds[1] == "list" else arguments[1:]
            tests = [made("is-a", node, arguments[0], one) for one in classes]
            return tests[0] if len(tests) == 1 else made("or", node, *tests)
        if name in _COLLECTIONS and not arguments:
            return made("list", node, label=_COLLECTIONS[name])
        if name in ("list", "tuple", "set") and kinds in (["collect"], ["list"]) and arguments[0].label != "map":
            return made(kinds[0], node, *arguments[0].parts, label=name) if arguments[0].label != "set" else None
        if name == "dict" and set(kinds) == {"keyword"}:
            pairs = (Term("pair", "", (Term("string", one.label, (), one.span), *one.parts)) for one in arguments)
            return made("list", node, *pairs, label="map")
        return None

    def on_keyword_argument(self, node: Node) -> Term:
        return made("keyword", node, self.part(node, "value"), label=field_text(node, "name"))

    def on_subscript(self, node: Node) -> Term:
        whole, *indices = code_children(node)
        if [index.type for index in indices] == ["slice"]:
            bounds = [NOTHING]
            for child in indices[0].children:
                if child.type == ":":
                    bounds.append(NOTHING)
                elif not child.is_extra:
                    bounds[-1] = self.term(child)
            return made("slice", node, self.term(whole), *[*bounds, NOTHING][:3])
        keys = [self.term(index) for index in indices]
        is_tuple = any(child.type == "," for child in node.children)
        return made("index", node, self.term(whole), made("list", node, *keys, label="tuple") if is_tuple else keys[0])

    def on_parenthesized_expression(self, node: Node) -> Term:
        return self.terms(node)[0]

    def on_binary_operator(self, node: Node) -> Term:
        sign = field_text(node, "operator")
        if sign in ("&", "^"):
            return self._bitwise(node)
        listed = operands(node, sign) if sign in _RUNS else code_children(node)
        return self.operation(node, sign, [self.term(one) for one in listed])

    on_boolean_operator = on_binary_operator

    def _bitwise(self, node: Node) -> Term:
        """The grammar has `^` bind more tightly than `&`, where Python has it the other way round."""
        groups: list[list[Term]] = [[]]
        stack = [node]
        while stack:
            if (one := stack.pop()).type == "binary_operator" and field_text(one, "operator") in ("&", "^"):
                stack += fields(one, "right", "operator", "left")
            elif one.type == "^":
                groups.append([])
            elif one.type != "&":
                groups[-1].append(self.term(one))
        ands = [Term("&", "", (*one,), (one[0].span[0], one[-1].span[1])) if one[1:] else one[0] for one in groups]
        return made("^", node, *ands) if ands[1:] else ands[0]._replace(span=span(node))

    def operation(self, node: Node, sign: str, parts: list[Term]) -> Term:
        if sign == "+" and any(part.kind in ("string", "text") for part in parts):
            return text(parts, span(node))
        if sign == "%" and parts[0].kind == "string":
            values = parts[1].parts if (parts[1].kind, parts[1].label) == ("list", "tuple") else parts[1:]
            return percent_format(parts[0], list(values), node) or made(sign, node, *parts)
        return made(sign, node, *parts)

    def on_comparison_operator(self, node: Node) -> Term:
        parts, tests = self.terms(node), []
        for sign, left, right in zip(node.children_by_field_name("operators"), parts, parts[1:], strict=False):
            where = span(node) if len(parts) == 2 else (left.span[0], right.span[1])
            test = Term(
                {"not in": "in", "is not": "is", "<>": "!="}.get(sign.type, sign.type), "", (left, right), where
            )
            test = test._replace(note="value") if test.kind in ("==", "!=") else test
            tests.append(Term("not", "", (test,), where) if "not" in sign.type else test)
        return tests[0] if len(tests) == 1 else made("and", node, *tests)

    def on_not_operator(self, node: Node) -> Term:
        return made("not", node, *self.terms(node))

    def on_unary_operator(self, node: Node) -> Term:
        sign, operand = field_text(node, "operator"), self.part(node, "argument")
        if sign == "-" and operand.kind == "number":
            return number(-value_of(operand), span(node))
        return operand if sign == "+" else made("negate" if sign == "-" else sign, node, operand)

    def on_conditional_expression(self, node: Node) -> Term:
        chosen, condition, otherwise = self.terms(node)
        if node.children[0].type == "named_expression":  # which the grammar ends too early
            return made("assign", node, chosen.parts[0], made("choice", node, condition, chosen.parts[1], otherwise))
        return made("choice", node, condition, chosen, otherwise)

    def on_named_expression(self, node: Node) -> Term:
        return made("assign", node, *self.terms(node))

    def on_list(self, node: Node) -> Term:
        kind = {"list": "list", "list_pattern": "list", "set": "set", "dictionary": "map"}.get(node.type, "tuple")
        parts = self.terms(node)
        if node.type == "tuple_pattern" and len(parts) == 1 and not any(one.type == "," for one in node.children):
            return parts[0]
        return made("list", node, *parts, label=kind)

    on_set = on_dictionary = on_tuple = on_expression_list = on_list
    on_pattern_list = on_tuple_pattern = on_list_pattern = on_list

    def on_pair(self, node: Node) -> Term:
        return made("pair", node, *self.terms(node))

    def on_list_comprehension(self, node: Node) -> Term:
        item, *clauses = code_children(node)
        first = self.part(clauses[0], "right")  # which the new names don't hide
        with self.hiding([name for clause in clauses for left in fields(clause, "left") for name in targets(left)]):
            inner = made("yield", item, self.term(item))
            for clause in reversed(clauses):
                if clause.type == "if_clause":
                    inner = made("if", clause, *self.terms(clause), block([inner]), _EMPTY)
                else:
                    source = first if clause == clauses[0] else self.part(clause, "right")
                    inner = made("each", clause, self.part(clause, "left"), source, block([inner]), _EMPTY)
        return made("collect", node, inner, label=node.type.partition("_")[0].replace("dictionary", "map"))

    on_set_comprehension = on_dictionary_comprehension = on_generator_expression = on_list_comprehension

    def on_lambda(self, node: Node) -> Term:
        listed = [one for parameters in fields(node, "parameters") for one in code_children(parameters)]
        with self.hiding([name for one in listed for name in targets(one)]):
            return made("lambda", node, self.parameters(listed), self.part(node, "body"))

    def parameters(self, listed: list[Node]) -> Term:
        found = []
        for one in listed:
            for name in targets(one):
                stars = "*" * (len(written := text_of(one)) - len(written.lstrip("*")))
                default = [self.term(value) for value in fields(one, "value")]
                found.append(made("parameter", one, self.names[name]._replace(span=span(one)), *default, label=stars))
        return Term("list", "", tuple(found))

    def on_yield(self, node: Node) -> Term:
        if not any(child.type == "from" for child in node.children):
            return made("yield", node, *self.terms(node))
        item = made("variable", node, label="item'")
        return made("each", node, item, *self.terms(node), block([made("yield", node, item)]), _EMPTY)

    def on_integer(self, node: Node) -> Term:
        literal = REWRITES[node.type](node)
        if not isinstance(literal, Literal) or isinstance(literal.value, str) or literal.suffix:
            return self.other(node)
        return number(literal.value, span(node))

    on_float = on_integer

    def on_string(self, node: Node) -> Term:
        pieces = REWRITES[node.type](node)
        assert isinstance(pieces, Group)
        parts = [
            self.term(piece) if isinstance(piece, Node) else made("string", node, label=str(piece.value))
            for piece in pieces.items
            if isinstance(piece, Node | Literal)
        ]
        joined = text(parts, span(node))
        return made("cast", node, joined, label="bytes") if pieces.label == "bytes" else joined

    on_concatenated_string = on_string

    def on_interpolation(self, node: Node) -> Term:
        conversion = field_text(node, "type_conversion")[1:].replace("s", "")
        layout = "=" * any(child.type == "=" for child in node.children) + field_text(node, "format_specifier")[1:]
        return formatted(self.part(node, "expression"), layout + conversion, span(node))

    def on_true(self, node: Node) -> Term:
        return made("constant", node, label=node.type.replace("none", "null"))

    on_false = on_none = on_true


def _braces_format(layout: Term, arguments: list[Term], whole: Node) -> Term | None:
    """`str.format`, if each field is plainly one of the arguments."""
    values = {one.label: one.parts[0] for one in arguments if one.kind == "keyword"}
    values.update({str(at): one for at, one in enumerate(arguments) if one.kind not in ("keyword", "other")})
    parts, counted = [], 0
    try:
        for literal, name, spec, conversion in string.Formatter().parse(layout.label):
            parts.append(layout._replace(label=literal))
            if name is not None:
                parts.append(formatted(values[name or str(counted)], f"{spec}{(conversion or '').replace('s', '')}"))
                counted += 1
    except (KeyError, ValueError):
        return None
    return text(parts, span(whole))
