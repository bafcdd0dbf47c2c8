"""Lowering Python's members and statements to the form."""

from collections.abc import Iterator

from tree_sitter import Node

from clonelint.languages.canonical import Declaration, code_children, unbracketed
from clonelint.languages.forming import span
from clonelint.languages.python.expressions import Expressions
from clonelint.languages.python.members import HINTS
from clonelint.languages.python.scopes import functions_in, imports, local_names, targets
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.code import nodes as n
from clonelint.models.code import tree
from clonelint.models.code.tree import Expr

_BINDERS = ("staticmethod", "classmethod")  # they say only what the first parameter is
_DEEPEST_PATTERN = 10


class Forms(Expressions):
    def form(self, declarations: list[Declaration]) -> n.Form:
        first, whole, where = declarations[0], declarations[0].nodes[0], span(declarations[0].anchor)
        self.owner, self.names, self.inner_scopes = first.owner, {}, 0
        if first.kind == "class":
            return self._header(whole).at(where)
        if first.kind == "constant":
            return self._constant(first)
        if first.kind in ("body", "script"):
            if first.kind == "script":
                self._enter(whole, is_shared=True)
            conditions = tuple(test for one in declarations for test in self._conditions(one.nodes[0]))
            body = self.block(one.nodes[0] for one in declarations)
            return n.Function(body=body, declaration=n.Declaration(conditions=conditions), span=where)
        node = whole.child_by_field_name("definition") or whole
        around = [node]
        while (parent := around[-1].parent) and first.kind == "closure":
            around.append(parent)
        for outer in reversed([one for one in around[1:] if one.type == "function_definition"]):
            self._enter(outer, is_shared=True)
        declaration = self._declaration(node)
        written = (one for parameters in fields(node, "parameters") for one in code_children(parameters))
        defaults = {one.id: self.optional(one, "value") for one in written}
        return n.Function(
            *(self.parameters(self._enter(node, is_shared=False), defaults), self.body(node), declaration),
            returns=field_text(node, "return_type"),
            is_constructor=first.kind == "constructor",
            span=where,
        )

    def closures(self, declaration: Declaration) -> list[Declaration]:
        node = declaration.nodes[0]
        if (node.text or b"").count(b"def ") <= (declaration.kind in ("function", "constructor")):
            return []
        names = ((function, name) for function in functions_in(node) for name in fields(function, "name"))
        inner = ((function, name) for function, name in names if name != declaration.anchor)
        return [Declaration("closure", declaration.owner, text_of(name), name, [one], []) for one, name in inner]

    def _constant(self, declaration: Declaration) -> n.Value:
        written, *position = declaration.items
        assert isinstance(written, Node)
        value, statement = self.expression(written), declaration.nodes[0]
        for at in (int(str(one).strip("[]")) for one in position):
            items = value.items if isinstance(value, n.Collection) else ()
            value = items[at] if at < len(items) else n.Index(value, n.literal(at, value.span), span=value.span)
        conditions = n.Declaration(conditions=tuple(self._conditions(statement)))
        declared = field_text(statement.children[0], "type")
        return n.Value(value, conditions, declared=declared, span=span(declaration.anchor))

    def _enter(self, function: Node, is_shared: bool) -> list[Node]:
        """Bind a function's names, and give its parameters, less the one for the object or the class."""
        listed = [one for parameters in fields(function, "parameters") for one in code_children(parameters)]
        hints = {name: field_text(one, "type") for one in listed if "*" not in text_of(one) for name in targets(one)}
        for name, role in local_names(function, listed).items():
            if role == "function":  # a member of its own
                self.names.pop(name, None)
            else:
                self.names[name] = n.Variable(name, declared=hints.get(name, ""), is_shared=is_shared or bool(role))
        for body in fields(function, "body"):
            for name, dotted in imports(body).items():
                module, _, member = dotted.rpartition(".")
                self.names[name] = n.Field(n.Namespace(module), member) if module else n.Namespace(member)
        whole = function.parent if function.parent and function.parent.type == "decorated_definition" else function
        home = whole.parent and whole.parent.parent
        is_static = any(text_of(child) == "@staticmethod" for child in whole.children[:-1])
        if home and home.type == "class_definition" and listed and not is_static and "*" not in text_of(listed[0]):
            self.names.update(dict.fromkeys(targets(listed.pop(0)), n.This()))
        return listed

    def _declaration(self, node: Node) -> n.Declaration:
        """Of a function or a class."""
        whole = node.parent if node.parent and node.parent.type == "decorated_definition" else node
        decorators = {one: text_of(one)[1:].rpartition(".")[2] for one in whole.children if one.type == "decorator"}
        modifiers = [name for name in decorators.values() if name in _BINDERS] + ["async"] * (
            node.children[0].type == "async"
        )
        others = (self.expressions(one)[0] for one, name in decorators.items() if name not in (*HINTS, *_BINDERS))
        return n.Declaration(tuple(modifiers), tuple(others), tuple(self._conditions(whole)))

    def _conditions(self, node: Node) -> Iterator[Expr]:
        """The tests of the `if` statements that choose whether it is declared."""
        while (parent := node.parent) and parent.type not in ("class_definition", "function_definition"):
            if parent.type == "if_statement":
                for arm in (parent, *parent.children_by_field_name("alternative")):
                    if arm.start_byte <= node.start_byte and (test := self.optional(arm, "condition")):
                        is_taken = arm == node or (arm == parent and node.type == "block")
                        yield test if is_taken else n.Not(test, span=test.span)
            node = parent

    def _header(self, whole: Node) -> n.Header:
        node = whole.child_by_field_name("definition") or whole
        bases = (one for listed in fields(node, "superclasses") for one in code_children(listed))
        has_components = whole != node or "NamedTuple" in field_text(node, "superclasses")
        statements = (one for body in fields(node, "body") for one in code_children(body))
        assignments = [one.children[0] for one in statements if one.type == "expression_statement"]
        named = {one: n.Variable(field_text(one, "left"), span=span(one)) for one in assignments}
        return n.Header(
            tuple(self.expression(one) for one in bases if text_of(one) != "object"),
            components=tuple(named[one] for one in assignments if has_components and fields(one, "type")),
            constants=tuple(named[one] for one in assignments if field_text(one, "right").endswith("auto()")),
            declaration=self._declaration(node),
        )

    def on_block(self, node: Node) -> n.Block:
        return self.block(code_children(node))

    def on_pass_statement(self, node: Node) -> n.Block:
        return n.Block()

    on_import_statement = on_import_from_statement = on_future_import_statement = on_pass_statement
    on_global_statement = on_nonlocal_statement = on_function_definition = on_pass_statement  # a member of its own

    def on_decorated_definition(self, node: Node) -> tree.Node:
        return self.unknown(node) if field_text(node, "definition").startswith("class") else n.Block()

    def on_expression_statement(self, node: Node) -> n.Block:
        """A lone string is a docstring, and a lone `...` is `pass`."""
        idle = ("string", "concatenated_string", "ellipsis")
        return self.block(one for one in code_children(node) if unbracketed(one).type not in idle)

    def on_assignment(self, node: Node) -> n.Block:
        whole, assigned = node, []
        while node.type == "assignment":
            if not (right := node.child_by_field_name("right")):
                return n.Block()
            target = self.part(node, "left")
            if isinstance(target, n.Variable) and (declared := field_text(node, "type")):
                target = n.Variable(target.name, declared=declared, is_shared=target.is_shared, span=target.span)
            assigned.append(target)
            node = right
        value = self.expression(node)
        if len(assigned) == 1 or isinstance(value, n.Literal):
            return n.block(n.Assign(target, value, span=span(whole)) for target in assigned)
        held = n.Variable(f"'{whole.start_byte}", span=value.span)
        sources = [(held, value), *((target, held) for target in assigned)]
        return n.block(n.Assign(target, source, span=span(whole)) for target, source in sources)

    def on_augmented_assignment(self, node: Node) -> Expr:
        target, value = self.expressions(node)
        value = self.operation(node, field_text(node, "operator")[:-1], (target, value))
        return n.Assign(target, value, "update", span=span(node))

    def on_if_statement(self, node: Node) -> tree.Node:
        clauses = [node, *node.children_by_field_name("alternative")]
        tested = [one for one in clauses if one.type != "else_clause"]
        arms = tuple(n.Arm(self.part(one, "condition"), self.body(one, "consequence")) for one in tested)
        return n.If(arms, n.block(self.body(one) for one in clauses[len(tested) :]), span=span(node))

    def on_while_statement(self, node: Node) -> tree.Node:
        head = [self.expression(one) for one in fields(node, "condition", "left", "right")]
        with self.leavable("loop") as label:
            body = self.body(node)
        otherwise = n.block(self.body(clause) for clause in fields(node, "alternative"))
        where = node.start_byte, fields(node, "condition", "right")[-1].end_byte
        if node.type == "while_statement":
            return n.While(label, head[0], body, otherwise=otherwise, span=where)
        return n.ForEach(label, head[0], _awaited(node, head[1]), body, otherwise, span=where)

    on_for_statement = on_while_statement

    def on_break_statement(self, node: Node) -> tree.Node:
        return self.jump(node, "break", ["loop"])

    def on_continue_statement(self, node: Node) -> tree.Node:
        return self.jump(node, "continue", ["loop"])

    def on_return_statement(self, node: Node) -> tree.Node:
        return n.Return(*self.expressions(node), span=span(node))

    def on_raise_statement(self, node: Node) -> tree.Node:
        parts = self.expressions(node)
        return n.Throw(next(iter(parts), None), parts[1:], span=span(node))

    def on_assert_statement(self, node: Node) -> tree.Node:
        test, *details = self.expressions(node)
        return n.Assert(test, tuple(details), span=span(node))

    def on_delete_statement(self, node: Node) -> tree.Node:
        (target,) = self.expressions(node)
        if isinstance(target, n.Index):
            return n.Call(target.whole, "__delitem__", (target.key,), span=span(node))
        return n.Unknown("del", (target,), span=span(node))

    def on_print_statement(self, node: Node) -> tree.Node:
        return n.Call(None, "print", self.expressions(node), span=span(node))

    def on_with_statement(self, node: Node) -> tree.Node:
        held: list[Expr] = []
        for item in (one for clause in node.children if clause.type == "with_clause" for one in code_children(clause)):
            value = unbracketed(item.named_children[0])
            if value.type == "as_pattern":
                source, target = code_children(value)
                resource = _awaited(node, self.expression(source))
                held.append(n.Assign(self._bound(target), resource, span=span(item)))
            else:
                held.append(_awaited(node, self.expression(value)))
        return n.With(n.block(held), self.body(node), span=span(node))

    def _bound(self, target: Node) -> Expr:
        """What follows `as`."""
        return self.expression((code_children(target) or [target])[0])

    def on_try_statement(self, node: Node) -> tree.Node:
        body, ends = self.body(node), {"else_clause": n.Block(), "finally_clause": n.Block()}
        handlers = tuple(self._handler(clause) for clause in node.children if clause.type.startswith("except"))
        ends.update({one.type: self.block(code_children(one)[-1:]) for one in node.children if one.type in ends})
        return n.Try(body, handlers, ends["else_clause"], ends["finally_clause"], span=span(node))

    def _handler(self, clause: Node) -> n.Arm:
        *caught, body = code_children(clause)
        where = clause.start_byte, (caught or clause.children[:1])[-1].end_byte
        written = code_children(caught[0]) if caught and caught[0].type == "as_pattern" else caught
        errors = tuple(map(self.expression, written[:1]))
        errors = errors[0].items if errors and isinstance(errors[0], n.Collection) else errors
        variables = [one for one in map(self._bound, written[1:2]) if isinstance(one, n.Variable)]
        return n.Arm(n.Catch(errors, *variables, span=where), self.block([body]))

    def on_match_statement(self, node: Node) -> n.Block:
        subjects = tuple(map(self.expression, node.children_by_field_name("subject")))
        subject = n.Collection("tuple", subjects, span=span(node)) if subjects[1:] else subjects[0]
        held, arms = n.Variable("switch'", span=span(node)), []
        for case in (one for body in fields(node, "body") for one in code_children(body)):
            patterns = [one for one in case.children if one.type == "case_pattern"]
            if len(patterns) == 1:
                tests = [self._matches(patterns[0], held)]
            else:
                tests = [n.Unknown("case", (held, *map(self.lower, patterns)), span=span(case))]
            tests += [test for guard in fields(case, "guard") for test in self.expressions(guard)]
            arms.append(n.Arm(n.Logical("and", tuple(tests), span=tests[0].span), self.body(case, "consequence")))
        return n.block([n.Assign(held, subject, span=subject.span), n.If(tuple(arms), span=span(node))])

    def _matches(self, pattern: Node, subject: Expr, depth: int = 0) -> Expr:
        inner, where = code_children(pattern), span(pattern)
        if text_of(pattern) == "_":
            return n.literal(True, where)
        if pattern.type == "case_pattern" and len(inner) == 1 and depth < _DEEPEST_PATTERN:
            if pattern.children[0].type == "-" and (value := n.number_of(self.lower(inner[0]))) is not None:
                return n.Compare("==", subject, n.literal(-value, where), span=where)
            return self._matches(inner[0], subject, depth + 1)
        if pattern.type == "union_pattern" and "-" not in (child.type for child in pattern.children):
            return n.Logical("or", tuple(self._matches(one, subject, depth + 1) for one in inner), span=where)
        if pattern.type == "dotted_name" and len(inner) == 1:
            return n.Assign(self.expression(inner[0]), subject, "binds", span=where)
        if pattern.type == "class_pattern" and all(one.children[0].type == "keyword_pattern" for one in inner[1:]):
            tests: list[Expr] = [n.IsInstance(subject, self.expression(inner[0]), span=where)]
            for keyword in (one.children[0] for one in inner[1:]):
                field = n.Field(subject, text_of(keyword.children[0]), span=span(keyword))
                tests.append(self._matches(keyword.children[-1], field, depth + 1))
            return n.Logical("and", tuple(tests), span=where)
        if pattern.type in ("dotted_name", "string", "integer", "float", "true", "false", "none"):
            return n.Compare("==", subject, self.expression(pattern), span=where)
        return n.Unknown("case", (subject, self.lower(pattern)), span=where)

    def on_dotted_name(self, node: Node) -> Expr:
        first, *rest = code_children(node)
        value = self.expression(first)
        for name in rest:
            value = n.Field(value, text_of(name), span=span(node))
        return value


def _awaited(statement: Node, value: Expr) -> Expr:
    """The source of an `async for`, or the resource of an `async with`."""
    return n.Unknown("await", (value,), span=value.span) if statement.children[0].type == "async" else value
