"""From a syntax tree to its functions, classes and comments."""

import re
from collections import defaultdict
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from clonelint.languages import LANGUAGES
from clonelint.languages.language import Grammar
from clonelint.languages.syntax import Syntax, field_text, fields, text_of
from clonelint.models.syntax.outline import MASK, Class, Comment, Field, Function, LanguageName, Module

_TYPE_ARGUMENTS = re.compile(r"[<\[].*", re.DOTALL)
_LONGEST_VALUE = 200  # bytes


def outline(syntax: Syntax) -> Module:
    grammar = LANGUAGES[syntax.language].grammar
    found = defaultdict(list, QueryCursor(_outline_query(syntax.language, syntax.root.has_error)).captures(syntax.root))
    for nodes in found.values():
        nodes.sort(key=lambda node: node.start_byte)
    code = bytearray(syntax.source)
    docs = {node.id: grammar.doc(node) for node in found["function"]}
    for node in (*found["comment"], *filter(None, docs.values())):
        code[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)

    places = _places(found["class"], found["function"], found["anonymous"])
    functions = [
        _function(syntax, grammar, node, docs[node.id], code, *places[node.id])
        for node in found["function"]
        if field_text(node, "name")
    ]
    methods = defaultdict(list)
    for function in functions:
        if not function.local:
            methods[function.owner].append(function.name)
    classes, bodies = [], [("", syntax.root)]
    for node in found["class"]:
        for declared in fields(node, "name"):
            name = ".".join(filter(None, (places[node.id][0], text_of(declared))))
            bases = (_TYPE_ARGUMENTS.sub("", text_of(base)).rpartition(".")[2].strip() for base in grammar.bases(node))
            bodies += [(name, body) for body in fields(node, "body")]
            lines, decorators = _lines(whole := grammar.whole(node)), _decorators(grammar, whole)
            classes.append(
                Class(name, *syntax.position(declared), *lines, decorators, tuple(bases), tuple(methods[name]))
            )
    comments = tuple(Comment(*syntax.position(node), text_of(node)) for node in found["comment"])
    variables = tuple(
        Field(name, owner, kind, _start_of(value, code) if value else "")
        for owner, body in bodies
        for name, kind, value in grammar.variables(body)
    )
    errors = tuple(map(_lines, found["error"]))
    return Module(syntax.language, tuple(functions), tuple(classes), comments, errors, variables)


@cache
def _outline_query(language: LanguageName, has_error: bool) -> Query:
    grammar = LANGUAGES[language].grammar
    return Query(grammar.GRAMMAR, grammar.OUTLINE + " [(ERROR) (MISSING)] @error" * has_error)


def _places(classes: list[Node], functions: list[Node], bodies: list[Node]) -> dict[int, tuple[str, bool]]:
    """For each declaration, by node id: the classes around it, and whether it is local."""
    named_bodies = {body.id for node in classes for body in fields(node, "body")}
    class_ids = {node.id for node in classes}
    scopes = [*classes, *functions, *(body for body in bodies if body.id not in named_bodies)]
    places = {}
    around: list[tuple[int, str, bool]] = []  # where each open scope ends, and the place that it gives its members
    for node in sorted(scopes, key=lambda node: node.start_byte):
        while around and around[-1][0] <= node.start_byte:
            around.pop()
        owner, _ = places[node.id] = around[-1][1:] if around else ("", False)
        if node.id in class_ids:
            around.append((node.end_byte, ".".join(filter(None, (owner, field_text(node, "name")))), False))
        else:
            around.append((node.end_byte, owner, True))
    return places


def _function(
    syntax: Syntax, grammar: Grammar, node: Node, doc: Node | None, code: bytearray, owner: str, local: bool
) -> Function:
    def between(start: int, stop: int) -> str:
        return code[start:stop].decode(errors="replace")

    whole, (name,) = grammar.whole(node), fields(node, "name")
    body = node.child_by_field_name("body")
    statements = [child for child in body.named_children if not child.is_extra and child != doc] if body else []
    body_start = body.start_byte if body else node.end_byte
    lone = statements[0] if len(statements) == 1 else None
    parameters, parameter_types = [*zip(*grammar.parameters(node), strict=True)] or ((), ())
    return Function(
        text_of(name),
        *syntax.position(name),
        *_lines(whole),
        start_byte=node.start_byte,
        owner=owner,
        local=local,
        constructor=grammar.is_constructor(node),
        decorators=_decorators(grammar, whole),
        parameters=parameters,
        doc=text_of(doc),
        signature=between(whole.start_byte, name.start_byte) + MASK + between(name.end_byte, body_start).rstrip(),
        body=between(statements[0].start_byte, statements[-1].end_byte).rstrip() if statements else "",
        statements=len(statements),
        stub=not statements or (lone is not None and any(n.type in grammar.STUBS for n in (lone, *lone.children[:1]))),
        broken=whole.has_error,
        returns=grammar.returns(node),
        parameter_types=parameter_types,
        signature_byte=whole.start_byte,
        body_byte=statements[0].start_byte if statements else body_start,
    )


def _start_of(value: Node, code: bytearray) -> str:
    return code[value.start_byte : min(value.end_byte, value.start_byte + _LONGEST_VALUE)].decode(errors="replace")


def _decorators(grammar: Grammar, whole: Node) -> tuple[str, ...]:
    return tuple([text_of(decorator).removeprefix("@").strip() for decorator in grammar.decorators(whole)])


def _lines(node: Node) -> tuple[int, int]:
    return node.start_point[0] + 1, node.end_point[0] + 1
