"""The tree as a whole made plain, and then its names spelled as any language would."""

from typing import cast

from clonelint.models.code import nodes as n
from clonelint.models.code.meanings import expand
from clonelint.models.code.tree import Expr, Node, replace
from clonelint.models.words import split_name
from clonelint.rules.twins.normalise.loose import library
from clonelint.rules.twins.normalise.loose.blocks import plain_statement
from clonelint.rules.twins.normalise.loose.idioms import plain
from clonelint.rules.twins.normalise.program import key

_GETTERS = ("get", "is", "has")
_NAMELESS = ("get", "key", "name", "value", "builder", "create", "getInstance")  # only their owners tell them apart


def simplified(node: Node) -> Node:
    """One node, whose parts are simplified already."""
    match node:
        case n.Literal() | n.Variable() | n.This() | n.Field():  # most nodes, which needn't try each statement's shape
            return plain(node)
        case n.Call(owner, _, arguments):
            if not (meaning := library.meaning_of(node)):
                return library.plain_call(node)
            values = [one.value if isinstance(one, n.Keyword) else one for one in arguments]
            return expand(meaning, node, owner, values, simplified)
        case n.Builtin("mapped" | "filtered", (source, n.Field(n.Namespace()) as method)) if _takes_receiver(method):
            item = n.Variable("each'", span=method.span, type=source.type.key)
            call = cast(Expr, simplified(n.Call(item, method.name, target=method.target, span=method.span)))
            return library.plain_operation(replace(node, arguments=(source, n.Lambda((n.Parameter(item),), call))))
        case n.Builtin():
            return library.plain_operation(node)
        case n.New():
            return library.plain_array(node)
        case n.Assign():
            return library.plain_assignment(node)
        case n.Collection("map", items) if items and not isinstance(items[0], n.Entry | n.Unknown):  # `Map.of`
            entries = zip(items[::2], items[1::2], strict=False)
            return replace(node, items=tuple(n.Entry(*one, span=(one[0].span[0], one[1].span[1])) for one in entries))
        case n.Throw(n.Call(_, name) | n.Field(_, name) | n.Namespace(name) as error, details):
            if (name := name.rpartition(".")[2])[:1].isupper():
                cls = n.Namespace(name.removesuffix("Exception").removesuffix("Error") or name, span=error.span)
                return n.Throw(cls, error.arguments if isinstance(error, n.Call) else details, span=node.span)
    return plain(plain_statement(node))


def _takes_receiver(method: n.Field) -> bool:
    """Whether a reference to a method, such as `Item::getName`, calls it on its argument."""
    return bool(method.target and not method.target.is_static and not method.target.parameters)


def simplified_again(node: Node) -> Node:
    """One expression in a step, now that values have taken the places of their variables."""
    if isinstance(node, n.Builtin):
        made = library.plain_operation(node)
        return made if isinstance(made, Expr) and not isinstance(made, n.Comprehension) else node
    return plain(node)


def spelled(node: Node) -> Node:
    """With each field and callee under its key, and without the class, module or object that it merely lives in."""
    match node:
        case n.Literal() | n.Variable() | n.This():
            return node
        case n.Namespace(name):
            return n.Field(None, key(name.rpartition(".")[2]), is_outer=True, span=node.span)
        case n.Lambda((parameter,), n.Field() | n.Call() | n.Length() | n.Builtin() as body) if _only_uses(
            body, parameter
        ):
            name = (
                body.name
                if isinstance(body, n.Field | n.Call)
                else body.operation
                if isinstance(body, n.Builtin)
                else "len"
            )
            return n.Field(None, key(name), span=node.span)
        case n.Index(whole, n.Literal(str(name))) if name.isidentifier() and not name.isupper():  # a map for an object
            return n.Field(whole, key(name), span=node.span, type=node.type)
        case n.Keyword(name):
            return replace(node, name=key(name))
        case n.Field(owner, name):
            is_outer = name[:1].isupper() or bool(node.target and node.target.is_constant)
            is_query = split_name(name)[:1] == ("has",)
            return replace(node, owner=_owner(owner), name=key(name), is_outer=is_outer, is_getter=is_query)
        case n.Call():
            return _call(node)
    return node


def _only_uses(body: Node, parameter: n.Parameter) -> bool:
    """Whether a lambda only hands its argument to one function, or reads one field of it."""
    used = [one.shape for one in body.children() if not isinstance(one, n.This)]
    return used == [parameter.variable.shape]


def _owner(owner: Expr | None) -> Expr | None:
    is_namespace = isinstance(owner, n.Field) and owner.is_outer and not owner.target
    return None if is_namespace or isinstance(owner, n.This) else owner


def _call(call: n.Call) -> Node:
    owner, words, where = _owner(call.owner), split_name(call.name), call.span
    arguments = _with_parameters(call)
    if call.name in _NAMELESS and not arguments and not isinstance(call.owner, n.This):
        owner = call.owner
    if len(words) > 1 and words[0] == "set" and len(arguments) == 1 and not call.is_library:
        return n.Assign(n.Field(owner, "".join(words[1:]), span=where), arguments[0], span=where)
    is_getter = len(words) > 1 and words[0] in _GETTERS
    if is_getter and not arguments:
        return n.Field(owner, key(call.name), is_getter=True, span=where, type=call.type)
    return replace(call, owner=owner, name=key(call.name), arguments=arguments, is_getter=is_getter)


def _with_parameters(call: n.Call) -> tuple[Expr, ...]:
    """Its arguments, each with its parameter's name, since twins may take theirs in different orders."""
    names = call.target.parameters if call.target else ()
    if not 1 < len(call.arguments) <= len(names):
        return call.arguments
    return tuple(
        one if isinstance(one, n.Keyword) else n.Keyword(key(name), one, is_implied=True, span=one.span)
        for one, name in zip(call.arguments, names, strict=False)
    )
