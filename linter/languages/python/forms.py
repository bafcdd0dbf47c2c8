"""Python's members and statements as forms."""

from collections.abc import Iterator

from tree_sitter import Node

from clonelint.languages.canonical import Declaration, code_children, unbracketed
from clonelint.languages.forming import block, made, span
from clonelint.languages.python.expressions import Expressions
from clonelint.languages.python.members import HINTS
from clonelint.languages.python.scopes import classes, functions_in, imports, local_names, targets
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.twins.form import NOTHING, Term, number, value_of

_EMPTY = block(())
_BINDERS = ("staticmethod", "classmethod")  # which say only whether the first parameter is one


class Forms(Expressions):
    def form(self, declarations: list[Declaration]) -> Term:
        first, whole = declarations[0], declarations[0].nodes[0]
        self.owner, self.names, self._inner = first.owner, {}, 0
        if first.kind == "class":
            return made("class", first.anchor, *self._header(whole))
        if first.kind == "constant":
            value, *position = first.items
            assert isinstance(value, Node)
            term = self.term(value)
            for at in (int(str(one).strip("[]")) for one in position):
                is_listed = term.kind == "list" and at < len(term.parts)
                term = term.parts[at] if is_listed else made("index", value, term, number(at, span(value)))
            return made("value", first.anchor, term, *self._conditions(whole))
        if first.kind in ("body", "script"):
            if first.kind == "script":
                self._enter(whole, is_shared=True)
            statements = [self.term(one.nodes[0]) for one in declarations]
            conditions = [trait for one in declarations for trait in self._conditions(one.nodes[0])]
            return made("function", first.anchor, Term("list"), block(statements), *conditions)
        node = whole.child_by_field_name("definition") or whole
        around = [node]
        while (parent := around[-1].parent) and first.kind == "closure":
            around.append(parent)
        for outer in reversed([one for one in around[1:] if one.type == "function_definition"]):
            self._enter(outer, is_shared=True)
        parameters = self.parameters(self._enter(node, is_shared=False))
        traits = (*self._decorators(node), *self._conditions(whole))
        traits += tuple(made("trait", word, label="async") for word in node.children[:1] if word.type == "async")
        return made("function", first.anchor, parameters, self.part(node, "body"), *traits)

    def frames(self) -> Iterator[Declaration]:
        for owner, node in classes(self.root):
            whole = node.parent if node.parent and node.parent.type == "decorated_definition" else node
            yield from (Declaration("class", owner, "<class>", name, [whole], []) for name in fields(node, "name"))

    def closures(self, declaration: Declaration) -> list[Declaration]:
        node = declaration.nodes[0]
        if (node.text or b"").count(b"def ") <= (declaration.kind in ("function", "constructor")):
            return []
        names = ((function, name) for function in functions_in(node) for name in fields(function, "name"))
        inner = ((function, name) for function, name in names if name != declaration.anchor)
        return [Declaration("closure", declaration.owner, text_of(name), name, [one], []) for one, name in inner]

    def _enter(self, function: Node, is_shared: bool) -> list[Node]:
        """Binds its names. Gives its parameters, less the one for the object or class."""
        listed = [one for parameters in fields(function, "parameters") for one in code_children(parameters)]
        for name, note in local_names(function, listed).items():
            self.names[name] = Term("variable", name, note=note or "shared" * is_shared)
        for body in fields(function, "body"):
            self.names.update({name: Term("module", path) for name, path in imports(body).items()})
        whole = function.parent if function.parent and function.parent.type == "decorated_definition" else function
        home = whole.parent and whole.parent.parent
        is_static = any(text_of(child) == "@staticmethod" for child in whole.children[:-1])
        if home and home.type == "class_definition" and listed and not is_static and "*" not in text_of(listed[0]):
            self.names.update(dict.fromkeys(targets(listed.pop(0)), Term("self")))
        return listed

    def _decorators(self, node: Node) -> Iterator[Term]:
        for decorator in node.parent.children if node.parent and node.parent.type == "decorated_definition" else ():
            if decorator.type == "decorator" and text_of(decorator)[1:].rpartition(".")[2] not in (*HINTS, *_BINDERS):
                yield made("trait", decorator, *self.terms(decorator), label="decorator")

    def _conditions(self, node: Node) -> Iterator[Term]:
        """Of the `if` statements that choose whether it is declared."""
        while (parent := node.parent) and parent.type not in ("class_definition", "function_definition"):
            if parent.type == "if_statement":
                for arm in (parent, *parent.children_by_field_name("alternative")):
                    if arm.start_byte <= node.start_byte and (condition := arm.child_by_field_name("condition")):
                        is_taken = arm == node or (arm == parent and node.type == "block")
                        test = self.term(condition)
                        yield made("trait", condition, test if is_taken else made("not", condition, test), label="if")
            node = parent

    def _header(self, whole: Node) -> Iterator[Term]:
        node = whole.child_by_field_name("definition") or whole
        yield from self._decorators(node)
        for base in (one for listed in fields(node, "superclasses") for one in code_children(listed)):
            if text_of(base) != "object":
                yield made("trait", base, self.term(base.child_by_field_name("value") or base), label="base")
        has_components = whole != node or "NamedTuple" in field_text(node, "superclasses")
        for statement in (one for body in fields(node, "body") for one in code_children(body)):
            for one in statement.children[:1] if statement.type == "expression_statement" else ():
                name = made("field", one, NOTHING, label=field_text(one, "left"))
                if has_components and fields(one, "type"):
                    yield made("trait", one, name, label="component")
                elif field_text(one, "right").endswith("auto()"):
                    yield made("trait", one, name, label="constant")

    def on_block(self, node: Node) -> Term:
        return block(self.terms(node))

    def on_pass_statement(self, node: Node) -> Term:
        return NOTHING

    on_import_statement = on_import_from_statement = on_future_import_statement = on_pass_statement
    on_global_statement = on_nonlocal_statement = on_function_definition = on_pass_statement  # a member of its own

    def on_decorated_definition(self, node: Node) -> Term:
        return self.other(node) if field_text(node, "definition").startswith("class") else NOTHING

    def on_expression_statement(self, node: Node) -> Term:
        """A lone string is a docstring, and a lone `...` is `pass`."""
        idle = ("string", "concatenated_string", "ellipsis")
        return block(self.term(one) for one in code_children(node) if unbracketed(one).type not in idle)

    def on_assignment(self, node: Node) -> Term:
        whole, assigned = node, []
        while node.type == "assignment":
            if not (right := node.child_by_field_name("right")):
                return NOTHING
            assigned.append(self.part(node, "left"))
            node = right
        value = self.term(node)
        source = value if value.kind in ("number", "string", "constant", "variable") else assigned[0]
        return block(made("assign", whole, one, value if one is assigned[0] else source) for one in assigned)

    def on_augmented_assignment(self, node: Node) -> Term:
        target, value = self.terms(node)
        value = self.operation(node, field_text(node, "operator")[:-1], [target, value])
        return made("assign", node, target, value, note="in place")

    def on_if_statement(self, node: Node) -> Term:
        parts, otherwise = list[Term](), _EMPTY
        for arm in (node, *node.children_by_field_name("alternative")):
            if arm.type == "else_clause":
                otherwise = self.part(arm, "body")
            else:
                parts += self.part(arm, "condition"), self.part(arm, "consequence")
        return made("if", node, *parts, otherwise)

    def on_while_statement(self, node: Node) -> Term:
        head = [self.term(one) for one in fields(node, "condition", "left", "right")]
        with self.leavable("loop") as label:
            body = self.part(node, "body")
        otherwise = block(self.part(clause, "body") for clause in fields(node, "alternative"))
        where = node.start_byte, fields(node, "condition", "right")[-1].end_byte
        if node.type == "for_statement":
            return Term("each", label, (*head, body, otherwise), where)
        return Term("loop", label, (*head, body, _EMPTY, otherwise), where)

    on_for_statement = on_while_statement

    def on_break_statement(self, node: Node) -> Term:
        return self.jump(node, node.children[0].type, ["loop"])

    on_continue_statement = on_break_statement

    def on_return_statement(self, node: Node) -> Term:
        return made(node.children[0].type.replace("raise", "throw"), node, *self.terms(node))

    on_raise_statement = on_assert_statement = on_return_statement

    def on_delete_statement(self, node: Node) -> Term:
        return made("call", node, NOTHING, *self.terms(node), label="del")

    def on_print_statement(self, node: Node) -> Term:
        return made("call", node, NOTHING, *self.terms(node), label="print")

    def on_with_statement(self, node: Node) -> Term:
        held = []
        for item in (one for clause in node.children if clause.type == "with_clause" for one in code_children(clause)):
            value = unbracketed(item.named_children[0])
            if value.type == "as_pattern":
                source, target = code_children(value)
                held.append(made("assign", item, [*self.terms(target), self.term(target)][0], self.term(source)))
            else:
                held.append(self.term(value))
        return made("with", node, block(held), self.part(node, "body"))

    def on_try_statement(self, node: Node) -> Term:
        ends, handlers = {"else_clause": _EMPTY, "finally_clause": _EMPTY}, list[Term]()
        body = self.part(node, "body")
        for clause in node.children:
            if clause.type in ends:
                ends[clause.type] = self.term(code_children(clause)[-1])
            elif clause.type.startswith("except"):
                *caught, handler = code_children(clause)
                kinds = [self.term(one.children[0] if one.type == "as_pattern" else one) for one in caught[:1]]
                kinds = [kind for one in kinds for kind in (one.parts if one.kind == "list" else [one])]
                where = clause.start_byte, (caught or clause.children[:1])[-1].end_byte
                handlers += Term("catch", "", tuple(kinds), where), self.term(handler)
        return made("try", node, body, *ends.values(), *handlers)

    def on_match_statement(self, node: Node) -> Term:
        subjects = [self.term(one) for one in node.children_by_field_name("subject")]
        subject = subjects[0] if len(subjects) == 1 else made("list", node, *subjects, label="tuple")
        held, arms = made("variable", node, label="switch'"), list[Term]()
        for case in (one for body in fields(node, "body") for one in code_children(body)):
            patterns = [one for one in case.children if one.type == "case_pattern"]
            if len(patterns) == 1:
                tests = [self._matches(patterns[0], held)]
            else:
                tests = [made("other", case, held, *map(self.term, patterns), label="case")]
            tests += [test for guard in fields(case, "guard") for test in self.terms(guard)]
            arms += Term("and", "", tuple(tests), tests[0].span), self.part(case, "consequence")
        return block([Term("assign", "", (held, subject), subject.span), made("if", node, *arms, _EMPTY)])

    def _matches(self, pattern: Node, subject: Term, depth: int = 0) -> Term:
        inner = code_children(pattern)
        if text_of(pattern) == "_":
            return made("constant", pattern, label="true")
        if pattern.type == "case_pattern" and len(inner) == 1 and depth < 10:
            if pattern.children[0].type == "-" and (value := self.term(inner[0])).kind == "number":
                return made("==", pattern, subject, number(-value_of(value), span(pattern)))
            return self._matches(inner[0], subject, depth + 1)
        if pattern.type == "union_pattern" and "-" not in (child.type for child in pattern.children):
            return made("or", pattern, *(self._matches(one, subject, depth + 1) for one in inner))
        if pattern.type == "dotted_name" and len(inner) == 1:
            return made("assign", pattern, self.term(inner[0]), subject, label="binds")
        if pattern.type == "class_pattern" and all(one.children[0].type == "keyword_pattern" for one in inner[1:]):
            tests = [made("is-a", pattern, subject, self.term(inner[0]))]
            for keyword in (one.children[0] for one in inner[1:]):
                field = made("field", keyword, subject, label=text_of(keyword.children[0]))
                tests.append(self._matches(keyword.children[-1], field, depth + 1))
            return made("and", pattern, *tests)
        if pattern.type in ("dotted_name", "string", "integer", "float", "true", "false", "none"):
            return made("==", pattern, subject, self.term(pattern))
        return made("other", pattern, subject, self.term(pattern), label="case")

    def on_dotted_name(self, node: Node) -> Term:
        first, *rest = code_children(node)
        term = self.term(first)
        for name in map(text_of, rest):
            is_module = term.kind == "module"
            term = (
                made("module", node, label=f"{term.label}.{name}")
                if is_module
                else made("field", node, term, label=name)
            )
        return term
