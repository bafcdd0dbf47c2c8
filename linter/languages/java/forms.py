"""Lowering Java's members and statements to the form."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from clonelint.languages.canonical import Declaration, code_children
from clonelint.languages.forming import span
from clonelint.languages.java.expressions import Expressions, class_named
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.code import nodes as n
from clonelint.models.code import tree
from clonelint.models.code.tree import Expr, Span

_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_MODIFIERS = ("static", "synchronized", "volatile", "transient")  # that bear on behaviour
# Annotations that only compilers and checkers read.
_HINTS = frozenset(
    {"Override", "Deprecated", "SuppressWarnings", "SafeVarargs", "FunctionalInterface", "Nullable", "NotNull"}
)


class Forms(Expressions):
    def form(self, declarations: list[Declaration]) -> n.Form:
        first, node = declarations[0], declarations[0].nodes[0]
        self.scopes, where = [{}], span(first.anchor)
        if first.kind == "class":
            return self._header(node).at(where)
        if first.kind in ("constant", "field", "slot"):
            return self._value(node, first.anchor)
        if first.kind == "body":
            return n.Function(body=self.block(one.nodes[0] for one in declarations), span=where)
        return n.Function(
            *(self._parameters(node), self.body(node), self._declaration(node)),
            returns=field_text(node, "type"),
            is_abstract=node.children[-1].type == ";",
            is_constructor=first.kind == "constructor",
            span=where,
        )

    def _declaration(self, node: Node) -> n.Declaration:
        words = _modifiers(node)
        annotations = [
            n.Call(None, name, self.arguments(one), span=span(one))
            for one in words
            if one.type.endswith("annotation") and (name := field_text(one, "name").rpartition(".")[2]) not in _HINTS
        ]
        return n.Declaration(tuple(sorted(one.type for one in words if one.type in _MODIFIERS)), tuple(annotations))

    def _header(self, node: Node) -> n.Header:
        def named(*kinds: str) -> tuple[Expr, ...]:
            listed = (inner for child in node.children if child.type in kinds for inner in code_children(child))
            return tuple(class_named(base) for one in listed for base in _listed(one))

        constants = (one for body in fields(node, "body") for one in body.children if one.type == "enum_constant")
        return n.Header(
            named("superclass"),
            named("super_interfaces", "extends_interfaces"),
            tuple(one.variable for one in self._parameters(node)),
            tuple(n.Variable(field_text(one, "name"), span=span(one)) for one in constants),
            self._declaration(node),
        )

    def _value(self, node: Node, name: Node) -> n.Value:
        if node.type == "enum_constant":
            given = tuple(part for one in fields(node, "arguments", "body") for part in self.expressions(one))
            value = n.Collection("tuple", given, span=span(node)) if given[1:] else next(iter(given), None)
            return n.Value(value, span=span(name))
        declarator, declaration = name.parent or name, self._declaration(node)
        value, declared = self.optional(declarator, "value"), _declared(node, declarator)
        if is_final := node.type == "constant_declaration" or any(one.type == "final" for one in _modifiers(node)):
            if isinstance(value, n.Literal):  # then it doesn't matter whether each object has its own
                declaration = n.Declaration(decorators=declaration.decorators)
        elif not value:
            zero = False if declared == "boolean" else 0 if declared.isalpha() and declared.islower() else None
            value = n.literal(zero, span(name))
        return n.Value(value, declaration, declared=declared, is_final=is_final, span=span(name))

    def _parameters(self, function: Node) -> tuple[n.Parameter, ...]:
        found = []
        for listed in fields(function, "parameters"):
            for one in code_children(listed) if listed.type != "identifier" else [listed]:
                if one.type == "spread_parameter":
                    *_, kind, declarator = code_children(one)
                    variable = self.declare(declarator.children[0], f"{text_of(kind)}[]")
                    found.append(n.Parameter(variable, kind="*", span=span(one)))
                else:
                    variable = self.declare(one.child_by_field_name("name") or one, _declared(one, one))
                    found.append(n.Parameter(variable, span=span(one)))
        return tuple(found)

    @contextmanager
    def _scope(self) -> Iterator[None]:
        self.scopes.append({})
        yield
        self.scopes.pop()

    def on_lambda_expression(self, node: Node) -> Expr:
        with self._scope():
            parameters, block = self._parameters(node), self.body(node)
        body = block.statements[0] if len(block.statements) == 1 else block
        if isinstance(body, n.Return) and body.value:
            body = body.value
        return n.Lambda(parameters, body, field_text(node, "name"), span=span(node))

    on_method_declaration = on_lambda_expression  # of an anonymous or a local class

    def on_block(self, node: Node) -> n.Block:
        with self._scope():
            return self.block(code_children(node))

    on_constructor_body = on_static_initializer = on_block

    def on_expression_statement(self, node: Node) -> n.Block:
        return self.block(code_children(node))

    def on_local_variable_declaration(self, node: Node) -> n.Block:
        statements = []
        for declarator in node.children_by_field_name("declarator") or [node]:
            value = self.optional(declarator, "value")
            for name in fields(declarator, "name"):
                target = self.declare(name, _declared(node, declarator))
                statements += [n.Assign(target, value, span=span(declarator))] if value else []
        return n.block(statements)

    def on_resource(self, node: Node) -> n.Block:
        return self.on_local_variable_declaration(node) if fields(node, "name") else self.block(code_children(node))

    def on_explicit_constructor_invocation(self, node: Node) -> Expr:
        return n.Call(self.part(node, "constructor"), n.CONSTRUCTOR, self.arguments(node), span=span(node))

    def on_if_statement(self, node: Node) -> tree.Node:
        arms = []
        arm: Node | None = node
        while arm and arm.type == "if_statement":
            arms.append(n.Arm(self.part(arm, "condition"), self.body(arm, "consequence")))
            arm = arm.child_by_field_name("alternative")
        return n.If(tuple(arms), self.block([arm]), span=span(node))

    def on_for_statement(self, node: Node) -> n.Block:
        with self._scope(), self.leavable("loop", _name_of(node)) as label:
            start = self.block(node.children_by_field_name("init"))
            test, body = self.optional(node, "condition") or n.literal(True), self.body(node)
            update = self.block(node.children_by_field_name("update"))
        return n.block([start, n.While(label, test, body, update, span=_head(node))])

    on_while_statement = on_for_statement

    def on_do_statement(self, node: Node) -> tree.Node:
        with self.leavable("loop", _name_of(node)) as label:
            body, test = self.body(node), self.part(node, "condition")
        leave = n.when(test, (), [n.Jump("break", label, span=test.span)])
        return n.While(label, n.literal(True), body, n.block([leave]), span=test.span)

    def on_enhanced_for_statement(self, node: Node) -> tree.Node:
        source, (name,) = self.part(node, "value"), fields(node, "name")
        with self._scope(), self.leavable("loop", _name_of(node)) as label:
            target = self.declare(name, field_text(node, "type"))
            return n.ForEach(label, target, source, self.body(node), span=_head(node))

    def on_labeled_statement(self, node: Node) -> tree.Node:
        name, *_, statement = code_children(node)
        if statement.type in _LOOPS:
            return self.lower(statement)
        with self.leavable("scope", text_of(name)) as label:
            return n.Scope(label, self.block([statement]), span=span(node))

    def on_switch_expression(self, node: Node) -> tree.Node:
        """A switch that gives a value keeps it in a variable."""
        parent = node.parent.type if node.parent else ""
        is_statement = parent in ("block", "switch_block_statement_group", "if_statement", "labeled_statement", *_LOOPS)
        is_statement |= parent.endswith("_body")
        subject, held = self.part(node, "condition"), n.Variable(f"switch'{len(self.exits)}", span=span(node))
        arms: list[n.Arm] = []
        with self._scope(), self.leavable("switch" if is_statement else "value") as label:
            for case in (one for body in fields(node, "body") for one in code_children(body)):
                labels = [one for one in code_children(case) if one.type == "switch_label"]
                *earlier, last = [self._case(one, held) for one in labels] or [None]
                body = self.block(one for one in code_children(case) if one not in labels)
                if case.type == "switch_rule":
                    if not is_statement and code_children(case)[-1].type == "expression_statement":
                        values = (one for one in body.statements if isinstance(one, Expr))
                        body = n.block(n.Assign(_result(label), one, span=span(case)) for one in values)
                    body = n.block([body, n.Jump("break", label, span=span(case))])
                arms += [*(n.Arm(test, n.Block()) for test in earlier), n.Arm(last, body)]
        whole = n.block([n.Assign(held, subject, span=subject.span), n.Switch(label, tuple(arms), span=span(node))])
        return whole if is_statement else n.Sequence(whole, _result(label), span=span(node))

    def _case(self, label: Node, subject: Expr) -> Expr | None:
        tests: list[Expr] = []
        for one in code_children(label):
            pattern = one.named_children[0] if one.type == "pattern" else one
            if one.type == "guard":
                tests = [n.Logical("and", (*tests, *self.expressions(one)), span=span(label))]
            elif pattern.type == "type_pattern":
                cls, *_, name = code_children(pattern)
                tests.append(self.type_test(one, subject, cls, name))
            else:
                tests.append(n.Compare("==", subject, self.expression(one), span=span(label)))
        return n.Logical("or", tuple(tests), span=span(label)) if tests[1:] else next(iter(tests), None)

    def on_yield_statement(self, node: Node) -> n.Block:
        leave = self.jump(node, "break", ["value"])
        return n.block([n.Assign(_result(leave.label), self.expressions(node)[0], span=span(node)), leave])

    def on_break_statement(self, node: Node) -> tree.Node:
        return self.jump(node, "break", ["loop", "switch"], "".join(map(text_of, code_children(node))))

    def on_continue_statement(self, node: Node) -> tree.Node:
        return self.jump(node, "continue", ["loop"], "".join(map(text_of, code_children(node))))

    def on_return_statement(self, node: Node) -> tree.Node:
        return n.Return(*self.expressions(node), span=span(node))

    def on_throw_statement(self, node: Node) -> tree.Node:
        return n.Throw(self.expressions(node)[0], span=span(node))

    def on_assert_statement(self, node: Node) -> tree.Node:
        test, *details = self.expressions(node)
        return n.Assert(test, tuple(details), span=span(node))

    def on_synchronized_statement(self, node: Node) -> tree.Node:
        lock, body = code_children(node)
        return n.With(self.block([lock]), self.block([body]), span=span(node))

    def on_try_statement(self, node: Node) -> tree.Node:
        with self._scope():
            resources = [self.block(code_children(one)) for one in fields(node, "resources")]
            body = self.body(node)
        if resources:
            body = n.block([n.With(resources[0], body, span=span(node))])
        handlers = tuple(self._handler(clause) for clause in node.children if clause.type == "catch_clause")
        finals = [one for clause in node.children if clause.type == "finally_clause" for one in code_children(clause)]
        return n.Try(body, handlers, always=self.block(finals), span=span(node)) if handlers or finals else body

    on_try_with_resources_statement = on_try_statement

    def _handler(self, clause: Node) -> n.Arm:
        caught = code_children(clause)[0]
        errors = [class_named(cls) for one in caught.children if one.type == "catch_type" for cls in code_children(one)]
        with self._scope():
            variables = [self.declare(name, "") for name in fields(caught, "name")]
            return n.Arm(n.Catch(tuple(errors), *variables, span=span(caught)), self.body(clause))

    def on_marker_annotation(self, node: Node) -> n.Block:
        return n.Block()

    on_annotation = on_modifiers = on_type_arguments = on_marker_annotation


def _declared(declaration: Node, declarator: Node) -> str:
    written = field_text(declaration, "type") + field_text(declarator, "dimensions")
    return "" if written == "var" else written


def _result(switch: str) -> n.Variable:
    return n.Variable(f"result'{switch}")


def _name_of(loop: Node) -> str:
    return text_of(loop.parent.children[0]) if loop.parent and loop.parent.type == "labeled_statement" else ""


def _head(loop: Node) -> Span:
    ends = [child.end_byte for child in loop.children if child.type in (")", "parenthesized_expression")]
    return loop.start_byte, ends[0] if ends else loop.end_byte


def _listed(node: Node) -> list[Node]:
    return code_children(node) if node.type == "type_list" else [node]


def _modifiers(node: Node) -> list[Node]:
    return [one for child in node.children if child.type == "modifiers" for one in child.children]
