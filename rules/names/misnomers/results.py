"""What a function returns: nothing, a truth value, a number, text, one object or many."""

import re
from collections.abc import Iterable

from clonelint.models.memo import memo
from clonelint.models.names.usage import Result
from clonelint.models.syntax.outline import Function
from clonelint.rules.names.misnomers.expressions import (
    expression_at,
    returned,
    skeleton,
    without_nested,
    without_strings,
)

_TYPES = {
    Result.NOTHING: "void Void None NoReturn Never",
    Result.TRUTH: "boolean Boolean bool TypeGuard TypeIs AtomicBoolean",
    Result.NUMBER: "int long short byte float double Integer Long Short Float Double BigDecimal BigInteger Decimal",
    Result.TEXT: "String str CharSequence char StringBuilder Text",
    Result.MANY: "List ArrayList LinkedList Set HashSet TreeSet LinkedHashSet SortedSet NavigableSet EnumSet "
    "Collection Iterable Iterator Stream Enumeration ImmutableList ImmutableSet list set frozenset FrozenSet "
    "AbstractSet Sequence MutableSequence Vector Generator AsyncIterator AsyncGenerator Queue Deque",
    Result.MAPPING: "Map HashMap TreeMap LinkedHashMap SortedMap ImmutableMap ConcurrentMap dict Dict Mapping "
    "MutableMapping OrderedDict defaultdict",
    Result.TUPLE: "tuple Tuple Pair",
    Result.UNKNOWN: "Object Any object Callable Union Literal Self bytes",
}
_CALLEES = {
    Result.TRUTH: "bool isinstance issubclass hasattr callable any all startswith endswith exists isdir isfile",
    Result.NUMBER: "len int float sum round",
    Result.TEXT: "str repr format strip rstrip lstrip lower upper isoformat hexdigest strftime",
    Result.MANY: "list set frozenset sorted reversed range zip split splitlines readlines findall keys items listdir "
    "values fetchall glob",
    Result.TUPLE: "tuple",
    Result.MAPPING: "dict OrderedDict defaultdict",
}
_BY_TYPE = {name: result for result, names in _TYPES.items() for name in names.split()}
_BY_CALLEE = {name: result for result, names in _CALLEES.items() for name in names.split()}

_WRAPPER = re.compile(
    r"(?:\w+\.)*(?:Optional|\w*Future|CompletionStage|Awaitable|Deferred|Promise|Mono)[<\[](.*)[>\]]", re.S
)
_TYPE_NOISE = re.compile(r"[\"']|\s*\|\s*None\b|\bNone\s*\|\s*|@\w+\s*")
_TYPE = re.compile(r"(?:\w+\.)*(\w+)\s*(?:[<\[].*[>\]])?", re.DOTALL)
_COMPARISON = re.compile(r"^not\b|[=!<>]=|(?<![<>])[<>](?![<>])| in | is | and ")
_LAST_CALL = re.compile(r"[\w.()\[\]\"]*?(\w+)\(\)")
_PREDICATE = re.compile(r"_*(?:is|has|can|should)[_A-Z]")
_ARITHMETIC = re.compile(r"[\w.()\[\]]+(?: (?:-|//?) [\w.()\[\]]+)+")  # `+`, `*` and `%` also make texts and lists
_NUMERIC = re.compile(r"(?:^| )(?:\d|len\(|sum\()")
_YIELD = re.compile(r"yield\b")
_DEEPEST = 2  # variables that are followed to their values
_MOST_VALUES = 6  # of one variable, or of one function


def result_of(function: Function, is_java: bool) -> Result:
    if is_java:
        result = result_of_type(function.returns)
        return Result.ITSELF if result is Result.OBJECT and function.body.endswith("return this;") else result
    return _python_result(function)


@memo(1 << 12)
def result_of_type(written: str) -> Result:
    written = unwrapped(written)
    if written.endswith("[]"):  # bytes and characters are one piece of data
        return Result.UNKNOWN if written in ("byte[]", "char[]") else Result.MANY
    if not (found := _TYPE.fullmatch(written)) or "] |" in written or len(found[1].strip("_")) < 3:
        return Result.UNKNOWN
    if found[1].isupper() and "_" in found[1]:  # an alias
        return Result.UNKNOWN
    is_generic = written.endswith((">", "]"))  # it may hold one thing or many
    return _BY_TYPE.get(found[1], Result.UNKNOWN if is_generic or "Bool" in found[1] else Result.OBJECT)


def unwrapped(written: str) -> str:
    """The type without `Optional`, `Future` and their like."""
    written = _TYPE_NOISE.sub("", written).strip()
    while found := _WRAPPER.fullmatch(written):
        written = found[1].strip()
    return written


def own_code(function: Function, is_java: bool) -> str:
    """The body without the text of its strings, and in Python without the functions that it declares."""
    code = without_strings(function.body)
    return code if is_java else without_nested(code)


def value_of(variable: str, code: str, is_java: bool) -> list[str]:
    """The expressions that are assigned to it."""
    values, at = list[str](), code.find(start := f"{variable} = ")
    while at >= 0 and len(values) < _MOST_VALUES:
        if at == 0 or code[at - 1].isspace():
            values.append(expression_at(code, at + len(start), is_java))
        at = code.find(start, at + 1)
    return values


@memo(1 << 12)  # the project's habits ask about the same functions again
def _python_result(function: Function) -> Result:
    body = function.body
    if "yield" in body and _YIELD.search(own_code(function, False)):
        is_coroutine = bool(function.decorators) or "= yield" in body
        return Result.UNKNOWN if is_coroutine else Result.MANY
    if "return" not in body:
        return Result.NOTHING
    if function.returns and (declared := result_of_type(function.returns)) is not Result.NOTHING:
        return Result.ITSELF if body.endswith("return self") else declared
    code = own_code(function, False)
    values = [value for value in returned(code, False) if value != "None"][:_MOST_VALUES]
    return _common(_of_value(value, code, 0) for value in values) if values else Result.NOTHING


def _common(results: Iterable[Result]) -> Result:
    known = set(results) - {Result.UNKNOWN}
    return known.pop() if len(known) == 1 else Result.UNKNOWN


def _of_value(value: str, code: str, depth: int) -> Result:
    if value.isidentifier() and value not in ("True", "False", "self"):
        values = value_of(value, code, False) if depth < _DEEPEST else ()
        return _common(_of_value(assigned, code, depth + 1) for assigned in values)
    return _of_expression(value.removeprefix("await "))


@memo(1 << 12)
def _of_expression(expression: str) -> Result:
    outer = skeleton(expression)
    if outer.endswith(".get()") and " " not in outer and expression.endswith((", [])", ", set())")):
        return Result.MANY
    if outer in ("()", "{}"):
        inner = skeleton(expression[1:-1].strip())
        if outer == "{}":
            return Result.MAPPING if ":" in inner or "**" in inner or not inner else Result.MANY
        return Result.MANY if " for " in inner else _of_skeleton(inner)
    return _of_skeleton(outer)


def _of_skeleton(outer: str) -> Result:
    if outer.startswith("lambda"):
        return Result.UNKNOWN
    if "," in outer:
        return Result.TUPLE
    if " if " in outer:
        return _common(map(_of_skeleton, (outer.partition(" if ")[0], outer.rpartition(" else ")[2])))
    if " or " in outer:
        return _common(map(_of_skeleton, outer.split(" or ")))
    if outer in ("True", "False") or _COMPARISON.search(outer):
        return Result.TRUTH
    if outer == "self":
        return Result.ITSELF
    if outer == "[]" or outer.startswith("[] ") or outer.endswith("+ []"):
        return Result.MANY
    if outer.lstrip("-").replace(".", "").isdigit():
        return Result.UNKNOWN if outer in ("0", "1") else Result.NUMBER  # those two may be truth values
    if _ARITHMETIC.fullmatch(outer) and _NUMERIC.search(outer):
        return Result.NUMBER
    if outer.lstrip("fru") in ('""', '"".join()') or outer.lstrip("fru").startswith('"" '):
        return Result.TEXT
    if " " in outer or not (call := _LAST_CALL.fullmatch(outer)):
        return Result.UNKNOWN
    return Result.UNKNOWN if outer.endswith(".all()") else _of_callee(call[1])  # of a query, or of an array


def _of_callee(name: str) -> Result:
    if name in _BY_CALLEE:
        return _BY_CALLEE[name]
    return Result.TRUTH if _PREDICATE.match(name) else Result.UNKNOWN
