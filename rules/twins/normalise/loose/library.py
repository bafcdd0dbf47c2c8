"""Calls as what they mean: by the library's tables, and else by the names that every library uses alike."""

import re
from typing import cast

from clonelint.models.code import nodes as n
from clonelint.models.code.formats import braces_format, percent_format
from clonelint.models.code.operations import OPERATIONS
from clonelint.models.code.tree import Expr, Node, Span, replace
from clonelint.models.code.types import Type
from clonelint.models.words import split_name
from clonelint.rules.twins.normalise.loose.idioms import from_the_end, is_operation, plain, truncated

# The methods of the project's own classes, by their words and their number of arguments.
_CONVENTIONS = {
    **{(name, 0): "length(self)" for name in ("size", "length", "len")},
    **{(name, 0): "text(self)" for name in ("tostring", "str")},
    **{(name, 0): "hash(self)" for name in ("hashcode", "hash")},
    **{(name, 0): "copy(self)" for name in ("clone", "copy")},
    **{(name, 1): "self[a]" for name in ("get", "getitem")},
    **{(name, 1): "a in self" for name in ("contains", "containskey", "has", "haskey")},
    **{(name, 1): "self == a" for name in ("equals", "eq")},
    **{(name, 1): "add(self, a)" for name in ("add", "append", "push")},
    **{(name, 1): "add_all(self, a)" for name in ("addall", "extend")},
    **{(name, 2): "store(self[a], b)" for name in ("put", "set", "setitem")},
    ("equals", 2): "a == b",
    ("isempty", 0): "length(self) == 0",
    ("pop", 0): "remove_last(self)",
    ("clear", 0): "clear(self)",
    **{(name, 1): "compare(self, a)" for name in ("compareto", "compare")},
}
_CHECKS = ("checkargument", "checkstate")  # Guava's, and their namesakes in ports
_LOGGERS = frozenset({"log", "logger", "logging"})
_LEVELS = frozenset({"trace", "debug", "info", "warn", "warning", "error", "exception", "fine", "severe", "log"})
_PRINTING = frozenset({"println", "printf", "printStackTrace", "basicConfig", "addHandler", "setFormatter"})
_LOG_LEVELS = frozenset({"DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FINE"})
_ESCAPED = re.compile(r"\\\W")
_GROUP = re.compile(r"(?<!\\)\$(\d)")  # as Java's replacements refer to one
_ITEM = n.Variable("item'")
_NOTHING = n.Block()


def meaning_of(call: n.Call) -> str:
    """The meaning of a call, in the language of the library's tables, or ""."""
    owner = call.owner
    if call.meaning or call.name in _PRINTING:
        return call.meaning or "print(*rest)"
    if not owner:
        return ""
    if call.name == "setLevel" and any(one.name.rpartition(".")[2] in _LOG_LEVELS for one in call.all(n.Namespace)):
        return "print(*rest)"
    if isinstance(owner, n.Field | n.Variable | n.Namespace | n.Call) and call.name in _LEVELS:
        return "print(*rest)" if _LOGGERS.intersection(split_name(owner.name)[-1:]) else ""
    if isinstance(owner, n.Namespace | n.Super):
        return ""
    return _CONVENTIONS.get(("".join(split_name(call.name)), len(call.arguments)), "")


def plain_call(call: n.Call) -> Node:
    """A call that has no meaning in the tables."""
    match call:
        case n.Call(n.Namespace() | n.Field(), n.CONSTRUCTOR, (n.This(), *arguments)):
            return plain_call(n.Call(n.Super(), call.name, tuple(arguments), span=call.span))
        case n.Call(_, "checkNotNull" | "requireNonNull", (value, *_)):
            return value
        case n.Call(n.Namespace(path="") | n.Field(None), "copyOf", (items,)):
            return plain_operation(n.Builtin("copy", (items,), span=call.span))
        case n.Call(_, "bytearray" | "bytes", (items,)) if call.is_library and items.type.kind != "integer":
            is_known = items.type.is_collection or isinstance(items, n.Builtin | n.Collection)
            return plain_operation(n.Builtin("copy", (items,), span=call.span)) if is_known else call
        case n.Call(_, n.CONSTRUCTOR, ()):
            return _NOTHING
        case n.Call(_, name, (test, *details)) if "".join(split_name(name)) in _CHECKS:
            failing = cast(Expr, plain(n.Not(test, span=test.span)))
            return n.when(failing, [n.Throw(None, tuple(details), span=call.span)])
        case n.Call(n.Literal() as layout, "format", values):  # which a constant held
            return braces_format(layout, values, call.span) or call
        case n.Call(n.Namespace("String"), "format", (layout, *given)):
            return percent_format(layout, given, call.span) or call
        case n.Call(Expr() as source, "forEach", (n.Lambda((parameter,), body),)) if not body.all(n.Return):
            return n.ForEach("", parameter.variable, source, n.block([body]), span=call.span)
        case n.Call(n.Comprehension() as stream, "collect", (n.Call(_, collector, details),)):
            if collector in ("toList", "toSet"):
                return replace(stream, container="list" if collector == "toList" else "set")
            if collector == "joining":
                separator, *ends = details or [n.literal("")]
                joined = n.Builtin("join", (separator, _source(stream)), span=call.span)
                return n.text([ends[0], joined, ends[1]], call.span) if len(ends) == 2 else joined
            return n.Builtin("grouped", (replace(stream, container="list"), *details), span=call.span)
        case n.Call(n.Comprehension() as stream, "min" | "max", ()):
            return plain_operation(n.Builtin(call.name, (stream,), span=call.span))
        case n.Call(n.Builtin("min" | "max") as value, "getAsInt" | "getAsLong" | "getAsDouble", ()):
            return value
        case n.Call(Expr() as whole, "ensureCapacity" | "trimToSize") if whole.type.kind in ("list", "text"):
            return _NOTHING
        case n.Call(n.Variable() as writer, "write", (written,)) if writer.type.kind == "text":
            return n.Assign(writer, n.text([writer, written], call.span), "update", span=call.span)
    return call


def plain_array(new: n.New) -> Expr:
    def filled(kind: Type, sizes: tuple[Expr, ...]) -> Expr:
        if not sizes:
            return n.literal(False if kind.kind == "boolean" else 0 if kind.is_primitive else None, new.span)
        return n.Builtin("filled", (sizes[0], filled(kind.item, sizes[1:])), span=new.span, type=kind)

    return filled(new.type, new.arguments)


def plain_operation(node: n.Builtin) -> Node:
    """It may be applied again, once a value has replaced its variable."""
    effect, where = OPERATIONS[node.operation], node.span
    if effect == "logs":
        return _NOTHING if node.type.name != "Console" else node
    match node.operation, node.arguments:
        case "min" | "max", (n.Comprehension() as items,):
            return replace(node, arguments=(_source(items),))
        case "hypot", sides:
            squares = tuple(n.Arithmetic("*", (one, one), span=one.span, type=node.type) for one in sides)
            return replace(node, operation="sqrt", arguments=(n.Arithmetic("+", squares, span=where, type=node.type),))
        case "code_point", (n.Literal(str(character)),) if len(character) == 1:
            return n.literal(ord(character), where)
        case "to_fraction", (n.Literal("inf" | "+inf" | "-inf" | "Infinity" | "-Infinity" as endless),):
            return n.literal(float(endless), where)
        case "lower" | "upper", (n.Literal(str(text)),):
            return n.literal(text.lower() if node.operation == "lower" else text.upper(), where)
        case "split_pattern" | "split_parts", (text, n.Literal(str(sign)) as cut, *most) if _ESCAPED.fullmatch(sign):
            return plain_operation(replace(node, arguments=(text, n.literal(sign[1], cut.span), *most)))
        case "replace_pattern", (text, pattern, n.Literal(str(new)) as given) if node.spelling == "replaceAll":
            return replace(node, arguments=(text, pattern, replace(given, value=_GROUP.sub(r"\\\1", new))))
        case "split_parts" | "split_cuts", (text, cut, n.Literal(-1)):
            return replace(node, operation="split", arguments=(text, cut))
        case _, (value, *_) if effect == "converts":
            return value
        case "min" | "max", (_, _, *_) if any(is_operation(one, node.operation) for one in node.arguments):
            return replace(node, arguments=tuple(part for one in node.arguments for part in _spread(one, node)))
        case "truncate", (value,):
            return truncated(value, node)
        case "parse_integer", (value,) if value.type.kind != "text" and node.spelling == "int":
            return truncated(value, node)
        case "floor", (n.Arithmetic("+", (number, n.Literal(0.5))),):
            return replace(node, operation="round_half_up", arguments=(number,))
        case "floor", (n.Arithmetic("/", operands),):
            return n.Arithmetic("//", operands, "floor", span=where, type=Type("integer"))
        case "lookup", (whole, key, n.Literal(None)):
            return n.Index(whole, key, span=where, type=node.type)
        case "copy" | "to_set", (n.Collection() | n.Comprehension() as items,) if items.container != "map":
            return replace(items, container="list" if node.operation == "copy" else "set")
        case "remove_at", (whole, position) if n.is_literal(position := from_the_end(whole, position), 0, -1):
            return replace(
                node, operation="remove_first" if n.is_literal(position, 0) else "remove_last", arguments=(whole,)
            )
        case "remove_at", (whole, n.Builtin("find" | "index_of", (same, item))) if same.shape == whole.shape:
            return replace(node, operation="remove_value", arguments=(whole, item))
        case "insert", (whole, n.Literal(0), item):
            return replace(node, operation="add_first", arguments=(whole, item))
        case "add_all", (whole, n.Collection("list" | "tuple", items)):
            return n.block(n.Builtin("add", (whole, one), span=one.span) for one in items)
        case "starts_with" | "ends_with", (whole, n.Collection(_, (_, *_) as options)):
            return n.Logical("or", tuple(replace(node, arguments=(whole, one)) for one in options), span=where)
        case "any" | "all", (n.Collection(_, (_, *_) as tests),):
            return n.Logical("or" if node.operation == "any" else "and", tests, span=where)
        case "heap_by", (n.Lambda((first, second), order),) if _is_ascending(order, first.variable, second.variable):
            return n.Collection("list", span=where)
        case "sort" | "sorted", (whole, n.Literal(False)):
            return replace(node, arguments=(whole,))
    return _stream(node) or node


def _source(items: n.Comprehension) -> Expr:
    """What it goes over, if it yields each item as it is. Otherwise itself."""
    match items.loops:
        case n.ForEach(_, item, source, n.Block((n.Yield(same),))) if same is item:
            return source
    return items


def _spread(argument: Expr, call: n.Builtin) -> tuple[Expr, ...]:
    """`max(a, max(b, c))` is `max(a, b, c)`."""
    is_nested = isinstance(argument, n.Builtin) and argument.operation == call.operation and argument.arguments[1:]
    return argument.arguments if is_nested and isinstance(argument, n.Builtin) else (argument,)


def _is_ascending(order: Node, first: Expr, second: Expr) -> bool:
    is_difference = is_operation(order, "compare") or (isinstance(order, n.Arithmetic) and order.operator == "-")
    return is_difference and [one.shape for one in order.children()] == [first.shape, second.shape]


def _stream(node: n.Builtin) -> Expr | None:
    """A step of a stream, as the comprehension that does the same."""
    match node.operation, node.arguments:
        case "each", (source,):
            return _items(source, node.span)
        case "sum" | "any" | "all", (source,) if not isinstance(source, n.Comprehension):
            return replace(node, arguments=(_items(source, node.span),))
        case "mapped", (source, n.Namespace("toString" | "intValue" | "longValue")):
            return _items(source, node.span)
        case "mapped" | "filtered", (source, n.Lambda((parameter,), Expr() as body)):

            def taking(inner: Node) -> Node:
                if not isinstance(inner, n.Yield) or not inner.value:
                    return inner
                bound = n.Assign(parameter.variable, inner.value, span=parameter.span)
                is_mapped = node.operation == "mapped"
                return n.block([bound, n.Yield(body, span=body.span) if is_mapped else n.when(body, [inner])])

            stream = _items(source, node.span)
            return replace(stream, loops=stream.loops.rewrite(taking), span=node.span)
    return None


def _items(source: Expr, where: Span) -> n.Comprehension:
    if isinstance(source, n.Comprehension):
        return source
    item = _ITEM.typed(source.type.key).at(where)
    return n.Comprehension(
        "generator", n.ForEach("", item, source, n.block([n.Yield(item, span=where)]), span=where), span=where
    )


def plain_assignment(node: n.Assign) -> Node:
    target, value = node.target, node.value
    match target, value:
        case n.Assign(builder, Expr() as first, "update"), n.Text((_, *rest)):  # `builder.append(a).append(b)`
            return n.Assign(builder, n.text([first, *rest], node.span), "update", span=node.span)
        case n.Text() | n.Literal(), _:  # a builder that has no name
            return value
        case _, n.Builtin("reversed" | "sorted" as operation, (whole,)) if whole.shape == target.shape:
            return n.Builtin("reverse" if operation == "reversed" else "sort", (whole,), span=node.span)
        case _, n.Arithmetic("+", (_, more)) if node.mode == "update" and (
            more.type.is_collection or target.type.is_collection
        ):
            return plain_operation(n.Builtin("add_all", (target, more), span=node.span))
        case n.Index(), n.Arithmetic(_, (n.Builtin("lookup", (whole, key, default)) as old, _)) if (
            n.Index(whole, key).shape == target.shape
        ):  # a tally
            more, first = (replace(node, value=value.substitute(old, one).rewrite(plain)) for one in (target, default))
            return n.when(n.Compare("in", key, whole, span=old.span), [more], [first], node.span)
        case _, n.Slice(whole, None, n.Literal(0)) if whole.shape == target.shape and target.type.kind == "text":
            return replace(node, value=cast(Expr, plain(n.literal("", node.span))))
    return node
