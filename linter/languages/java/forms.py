"""Java's members and statements as forms."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from tree_sitter import Node

from clonelint.languages.canonical import Declaration, code_children
from clonelint.languages.forming import block, made, span
from clonelint.languages.java.expressions import Expressions
from clonelint.languages.java.types import declared, element, numeric, plain
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.twins.form import NOTHING, Term, number

_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_EMPTY = block(())


class Forms(Expressions):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self._traits: list[Term] = []

    def form(self, declarations: list[Declaration]) -> Term:
        first, node = declarations[0], declarations[0].nodes[0]
        self.owner, self.scopes, self._traits, self.types = first.owner, [{}], [], {}
        if first.kind == "class":
            return made("class", first.anchor, *self._header(node))
        if first.kind in ("constant", "field", "slot"):
            return self._value(node, first.anchor)
        if first.kind == "body":
            parts = Term("list"), self._initialisers(declarations)
        else:
            self._note_type(fields(node, "type"), "return", field_text(node, "type"))
            parts = self._parameters(node), block([self.part(node, "body")])
            self._traits += [made("trait", word, label="synchronized") for word in _modifiers(node, "synchronized")]
        is_abstract = node.children[-1].type == ";"
        return made("function", first.anchor, *parts, *self._traits, note="abstract" * is_abstract)

    def frames(self) -> Iterator[Declaration]:
        for owner, node in self.file.classes:
            yield from (Declaration("class", owner, "<class>", name, [node], []) for name in fields(node, "name"))
        for owner, node, declarator in self.file.unset:
            if not node.has_error:
                name, kind = declarator.children[0], "".join(declared(node, declarator).split())
                yield Declaration("slot", owner, text_of(name), name, [node], [kind])

    @cached_property
    def _late_values(self) -> dict[tuple[str, str], Node]:
        """Those that a `static` block gives to fields without one, which is as good as declaring them so."""
        unset = {(owner, field_text(declarator, "name")) for owner, _, declarator in self.file.unset}
        found: dict[tuple[str, str], Node] = {}
        for owner, statements in self.file.initialisers.items():
            for one in (statement.children[0] for statement in statements):
                if one.type != "assignment_expression" or (owner, field_text(one, "left")) not in unset:
                    break
                found.setdefault((owner, field_text(one, "left")), *fields(one, "right"))
        return found

    def _initialisers(self, declarations: list[Declaration]) -> Term:
        taken = {span(value) for value in self._late_values.values()}
        statements = block(self.term(one.nodes[0]) for one in declarations).parts
        return block(one for one in statements if one.kind != "assign" or one.parts[1].span not in taken)

    def _header(self, node: Node) -> Iterator[Term]:
        for child in node.children:
            if child.type in ("superclass", "super_interfaces", "extends_interfaces"):
                for base in (one for inner in code_children(child) for one in _listed(inner)):
                    name = plain(text_of(base))
                    note = "library" if self.file.is_library(name) else "interface" * (child.type != "superclass")
                    yield made("trait", base, made("module", base, label=name), label="base", note=note)
        for component in (one for listed in fields(node, "parameters") for one in code_children(listed)):
            name = field_text(component, "name") or text_of(component)
            yield made("trait", component, made("field", component, NOTHING, label=name), label="component")
            self._note_type([component], name, field_text(component, "type"))
        for constant in (one for body in fields(node, "body") for one in body.children if one.type == "enum_constant"):
            named = made("field", constant, NOTHING, label=field_text(constant, "name"))
            yield made("trait", constant, named, label="constant")
        yield from self._traits

    def _value(self, node: Node, name: Node) -> Term:
        if node.type == "enum_constant":
            given = [term for one in fields(node, "arguments", "body") for term in self.terms(one)]
            return made(
                "value", name, made("list", node, *given, label="tuple") if len(given) > 1 else [*given, NOTHING][0]
            )
        declarator = name.parent or name
        kind = declared(node, declarator)
        value = self.term(declarator.child_by_field_name("value") or self._late_values.get((self.owner, text_of(name))))
        if value is NOTHING and not _modifiers(node, "final"):
            is_number = kind == numeric(kind)
            default = made("constant", name, label="false" if kind == "boolean" else "null")
            value = number(0, span(name)) if is_number else default
        self._note_type(fields(node, "type"), "value", kind)
        if not _modifiers(node, "final"):
            self._traits += [made("trait", word, label="static") for word in _modifiers(node, "static")]
        return made("value", name, value, *self._traits)

    def _note_type(self, nodes: list[Node], name: str, kind: str) -> None:
        """A number's type decides how it divides and overflows. Any other is as good as a hint."""
        if nodes and numeric(kind):
            said = made("other", nodes[0], label=numeric(kind))
            self._traits.append(made("trait", nodes[0], said, label="type", note=name))

    def _parameters(self, function: Node) -> Term:
        found = []
        for listed in fields(function, "parameters"):
            for one in code_children(listed) if listed.type != "identifier" else [listed]:
                is_spread = one.type == "spread_parameter"
                name = (one.named_children[-1] if is_spread else one).child_by_field_name("name") or one
                self._note_type([one], text_of(name), declared(one, one))
                found.append(made("parameter", one, self.declare(name, declared(one, one)), label="*" * is_spread))
        return Term("list", "", tuple(found))

    @contextmanager
    def _scope(self) -> Iterator[None]:
        self.scopes.append({})
        yield
        self.scopes.pop()

    def on_lambda_expression(self, node: Node) -> Term:
        with self._scope():
            parameters, body = self._parameters(node), self.part(node, "body")
        if body.kind == "block" and len(body.parts) == 1:
            body = body.parts[0].parts[0] if body.parts[0].kind == "return" and body.parts[0].parts else body.parts[0]
        return made("lambda", node, parameters, body, note=field_text(node, "name"))

    on_method_declaration = on_lambda_expression  # of an anonymous or a local class

    def on_block(self, node: Node) -> Term:
        with self._scope():
            return block(self.terms(node))

    on_constructor_body = on_static_initializer = on_block

    def on_expression_statement(self, node: Node) -> Term:
        statements = [term._replace(label="") if term.kind == "assign" else term for term in self.terms(node)]
        return block(statements)

    def on_local_variable_declaration(self, node: Node) -> Term:
        statements = []
        for declarator in node.children_by_field_name("declarator") or [node]:
            value, kind = self.part(declarator, "value"), declared(node, declarator)
            if kind == "var":
                kind = self.type_of(declarator.child_by_field_name("value"))
            self._note_type(fields(node, "type"), field_text(declarator, "name"), kind)
            for name in fields(declarator, "name"):
                target = self.declare(name, kind)
                statements += [made("assign", declarator, target, value)] * (value is not NOTHING)
        return block(statements)

    def on_resource(self, node: Node) -> Term:
        return self.on_local_variable_declaration(node) if fields(node, "name") else block(self.terms(node))

    def on_explicit_constructor_invocation(self, node: Node) -> Term:
        arguments = [term for listed in fields(node, "arguments") for term in self.terms(listed)]
        return made("call", node, self.part(node, "constructor"), *arguments, label="__init__")

    def on_if_statement(self, node: Node) -> Term:
        parts: list[Term] = []
        arm: Node | None = node
        while arm and arm.type == "if_statement":
            parts += self.part(arm, "condition"), self._body(arm, "consequence")
            arm = arm.child_by_field_name("alternative")
        return made("if", node, *parts, block([self._statement(arm)]))

    def _statement(self, node: Node | None) -> Term:
        return self.term(node) if node and node.is_named else NOTHING

    def _body(self, node: Node, field: str = "body") -> Term:
        return block([self._statement(node.child_by_field_name(field))])

    def _name_of(self, loop: Node) -> str:
        return text_of(loop.parent.children[0]) if loop.parent and loop.parent.type == "labeled_statement" else ""

    def on_for_statement(self, node: Node) -> Term:
        with self._scope(), self.leavable("loop", self._name_of(node)) as label:
            start = [self.term(one) for one in node.children_by_field_name("init")]
            condition = self.part(node, "condition") if fields(node, "condition") else Term("constant", "true")
            body = self._body(node)
            updates = [self.term(one) for one in node.children_by_field_name("update")]
        update = block(one._replace(label="") if one.kind == "assign" else one for one in updates)
        return block([*start, Term("loop", label, (condition, body, update, _EMPTY), _head(node))])

    on_while_statement = on_for_statement

    def on_do_statement(self, node: Node) -> Term:
        with self.leavable("loop", self._name_of(node)) as label:
            body, condition = self._body(node), self.part(node, "condition")
        leave = Term("if", "", (condition, _EMPTY, block([Term("break", label, (), condition.span)])))
        return Term("loop", label, (Term("constant", "true"), body, block([leave]), _EMPTY), condition.span)

    def on_enhanced_for_statement(self, node: Node) -> Term:
        source, kind = self.part(node, "value"), field_text(node, "type")
        if kind == "var":
            kind = element(self.type_of(node.child_by_field_name("value")))
        with self._scope(), self.leavable("loop", self._name_of(node)) as label:
            (name,) = fields(node, "name")
            self._note_type(fields(node, "type"), text_of(name), kind)
            return Term("each", label, (self.declare(name, kind), source, self._body(node), _EMPTY), _head(node))

    def on_labeled_statement(self, node: Node) -> Term:
        name, *_, statement = code_children(node)
        if statement.type in _LOOPS:
            return self.term(statement)
        with self.leavable("scope", text_of(name)) as label:
            return made("scope", node, block([self.term(statement)]), label=label)

    def on_switch_expression(self, node: Node) -> Term:
        """One that gives a value keeps it in a variable, which its term then yields."""
        is_statement = bool(node.parent and node.parent.type in ("block", "switch_block_statement_group"))
        is_statement |= bool(node.parent and node.parent.type.endswith(("_body", "if_statement", *_LOOPS)))
        subject, held = self.part(node, "condition"), made("variable", node, label=f"switch'{len(self.exits)}")
        cases: list[Term] = []
        with self._scope(), self.leavable("switch" if is_statement else "value") as label:
            for case in (one for body in fields(node, "body") for one in code_children(body)):
                labels = [one for one in code_children(case) if one.type == "switch_label"]
                tests = [self._case(one, held) for one in labels]
                body = [self.term(one) for one in code_children(case) if one not in labels]
                if case.type == "switch_rule":
                    if not is_statement and code_children(case)[-1].type == "expression_statement":
                        body = [made("assign", case, _result(label), *body[0].parts)]
                    body.append(made("break", case, label=label))
                for test in tests:
                    cases += test, block(body if test is tests[-1] else ())
        whole = block([Term("assign", "", (held, subject), subject.span), made("switch", node, *cases, label=label)])
        return whole if is_statement else made("then", node, whole, _result(label))

    def _case(self, label: Node, subject: Term) -> Term:
        tests: list[Term] = []
        for one in code_children(label):
            pattern = one.named_children[0] if one.type == "pattern" else one
            if one.type == "guard":
                tests = [made("and", label, *tests, *self.terms(one))]
            elif pattern.type == "type_pattern":
                kind, *_, name = code_children(pattern)
                test = made("is-a", one, subject, made("module", kind, label=plain(text_of(kind))))
                bound = made("assign", name, self.declare(name, text_of(kind)), subject, label="binds")
                tests.append(made("and", one, test, bound))
            else:
                tests.append(made("==", label, subject, self.term(one)))
        return made("or", label, *tests) if len(tests) > 1 else [*tests, NOTHING][0]

    def on_yield_statement(self, node: Node) -> Term:
        leave = self.jump(node, "break", ["value"])
        return block([made("assign", node, _result(leave.label), *self.terms(node)), leave])

    def on_break_statement(self, node: Node) -> Term:
        return self.jump(node, "break", ["loop", "switch"], "".join(map(text_of, code_children(node))))

    def on_continue_statement(self, node: Node) -> Term:
        return self.jump(node, "continue", ["loop"], "".join(map(text_of, code_children(node))))

    def on_return_statement(self, node: Node) -> Term:
        return made(node.children[0].type, node, *self.terms(node))

    on_throw_statement = on_assert_statement = on_return_statement

    def on_synchronized_statement(self, node: Node) -> Term:
        lock, body = self.terms(node)
        return made("with", node, block([lock]), body)

    def on_try_statement(self, node: Node) -> Term:
        with self._scope():
            resources = [block(self.terms(one)) for one in fields(node, "resources")]
            body = self._body(node)
        always, handlers = _EMPTY, list[Term]()
        for clause in node.children:
            if clause.type == "finally_clause":
                always = block(self.terms(clause))
            elif clause.type == "catch_clause":
                with self._scope():
                    caught = code_children(clause)[0]
                    kinds = [kind for one in caught.children if one.type == "catch_type" for kind in code_children(one)]
                    names = [made("module", kind, label=plain(text_of(kind))) for kind in kinds]
                    for name in fields(caught, "name"):
                        self.declare(name, "")
                    handlers += made("catch", caught, *names), self._body(clause)
        body = block([made("with", node, *resources, body)]) if resources else body
        return made("try", node, body, _EMPTY, always, *handlers) if handlers or always.parts else body

    on_try_with_resources_statement = on_try_statement

    def on_marker_annotation(self, node: Node) -> Term:
        return NOTHING

    on_annotation = on_modifiers = on_type_arguments = on_marker_annotation


def _result(switch: str) -> Term:
    return Term("variable", f"result'{switch}")


def _head(loop: Node) -> tuple[int, int]:
    ends = [child.end_byte for child in loop.children if child.type in (")", "parenthesized_expression")]
    return loop.start_byte, ends[0] if ends else loop.end_byte


def _listed(node: Node) -> list[Node]:
    return code_children(node) if node.type == "type_list" else [node]


def _modifiers(node: Node, word: str) -> list[Node]:
    return [one for child in node.children if child.type == "modifiers" for one in child.children if one.type == word]
