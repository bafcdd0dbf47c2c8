"""What the languages' own libraries call the same thing."""

import builtins
import sys

from clonelint.models.twins.form import NOTHING, Span, Term, number, text


def _spellings(**meanings: str) -> dict[str, str]:
    return {name: meaning.rstrip("_") for meaning, names in meanings.items() for name in names.split()}


_SYNONYMS = _spellings(
    add="append addLast push offer offerLast appendCodePoint heappush",
    addFirst="appendleft offerFirst",
    addAll="extend update putAll",
    remove="pop discard",
    removeFirst="poll popleft pollFirst heappop",
    removeLast="pollLast",
    get="getOrDefault",
    keys="keySet iterkeys",
    values="itervalues",
    items="entrySet iteritems",
    find="indexOf index",
    rfind="lastIndexOf rindex",
    strip="trim",
    lower="toLowerCase",
    upper="toUpperCase",
    replace="replaceAll",
    range="xrange",
    int="parseInt parseLong long",
    abs="fabs",
    copy="clone deepcopy copyOf",
)
_ARITHMETIC = _spellings(
    **{"+": "add", "-": "subtract", "*": "multiply", "//": "divide floorDiv", "%": "mod remainder floorMod"},
    **{"**": "pow", "<<": "shiftLeft", ">>": "shiftRight"},
)
_COLLECTIONS = _spellings(
    list="ArrayList LinkedList Vector Stack ArrayDeque PriorityQueue deque list tuple emptyList bytearray",
    set="BitSet HashSet LinkedHashSet TreeSet set frozenset emptySet",
    map="HashMap LinkedHashMap TreeMap IdentityHashMap ConcurrentHashMap dict OrderedDict defaultdict emptyMap",
)
# These change a value's type or hand it on, and no more.
_CONVERSIONS = frozenset(
    {
        *("float", "ord", "chr", "unichr", "iter", "valueOf", "intValue", "longValue", "doubleValue", "toCharArray"),
        *("unmodifiableList", "unmodifiableMap", "unmodifiableSet", "requireNonNull", "boxed", "toArray"),
    }
)
_PRINTING = frozenset({"print", "println", "printf", "printStackTrace", "pprint", "print_exc"})
_LOGS = frozenset({"log", "logger", "logging", "warnings"})
_CONSOLE = frozenset({"out", "err", "stdout", "stderr"})
_LOGGING = frozenset({"trace", "debug", "info", "warn", "warning", "error", "exception", "fine", "severe", "log"})
_ITEM = Term("variable", "item'")


def is_library(module: Term) -> bool:
    return module.kind == "module" and (module.note == "library" or package(module) in sys.stdlib_module_names)


def package(module: Term) -> str:
    return module.label.partition(".")[0]


def filling(value: Term) -> list[Term]:
    """Of a new array, unless it is what Java fills one with."""
    return [] if value.label in ("0", "null", "false") else [value]


def idiom(call: Term) -> Term:
    whose, *arguments = call.parts
    name, span = call.label, call.span
    is_console = whose.label.rpartition(".")[2] in _CONSOLE and any(map(is_library, whose.walk()))
    if name in _PRINTING or is_console or (name in _LOGGING and whose.label.strip("_").lower() in _LOGS):
        return NOTHING
    is_static = whose.kind in ("module", "nothing")
    if is_library(whose) or (whose.kind == "nothing" and hasattr(builtins, name)):
        call = call._replace(note="library")
    if name == "__init__" and arguments and arguments[0].kind == "self":
        return idiom(call.having((Term("super"), *arguments[1:])))
    if name == "__init__" and not arguments:
        return NOTHING
    if call.note == "bits" and len(arguments) == 1 and name in ("get", "set", "clear"):  # where Python has a set
        spelled = {"get": "contains", "set": "add", "clear": "remove"}[name]
        return idiom(call._replace(label=spelled, note=""))
    if name == "nextSetBit" and [one.label for one in arguments] == ["0"]:
        return Term("call", "min", (NOTHING, whose), span, "library")
    if name in ("nextInt", "randrange", "randint") and len(arguments) in (1, 2):
        *start, stop = arguments
        stop = Term("+", "", (stop, number(1, span)), stop.span) if name == "randint" else stop
        return Term("call", "randrange", (NOTHING, *(start or [number(0, span)]), stop), span)
    if name == "equals" and len(arguments) == 2:
        return Term("==", "", (*arguments,), span, "value")
    found = _function(call, arguments) if is_static else _method(call, whose, arguments)
    if found or (found := _stream(call, arguments[0] if is_static and arguments else whose, arguments)):
        return found
    if name in ("heappush", "heappop") and arguments:
        return Term("call", _SYNONYMS[name], (*arguments,), span)
    if name in _SYNONYMS and (whose.kind != "self" or name == "append") and (arguments or name != "index"):
        return Term("call", _SYNONYMS[name], call.parts, span, call.note)
    return call


def _function(call: Term, arguments: list[Term]) -> Term | None:
    name, span, where, count = call.label, call.span, call.parts[0].label, len(arguments)
    first = arguments[0] if arguments else NOTHING
    if name in _COLLECTIONS:
        if count == 0 or first.kind in ("number", "length", "lambda") or name == "defaultdict":
            return Term("list", _COLLECTIONS[name], (), span)
        if first.kind in ("list", "collect"):
            return first._replace(label=_COLLECTIONS[name])
        return Term("call", "copy", (first,), span, "library")
    if name in ("asList", "singletonList") or (name == "of" and where in ("List", "Set")):
        return Term("list", "set" if where == "Set" else "list", (*arguments,), span)
    if name.endswith("[]"):
        return Term("call", "array", (NOTHING, *arguments), span, "library")
    if name == "StringIO" and count == 0:
        return Term("string", "", (), span)
    if count == 1:
        if name == "unicode" or (name in ("valueOf", "toString") and where in ("String", "Integer", "Long")):
            return text(arguments, span)
        if name in _CONVERSIONS:
            return number(ord(first.label), span) if name == "ord" and _is_character(first) else first
        if name in ("any", "all") and first.kind == "list" and first.parts:
            return Term("or" if name == "any" else "and", "", first.parts, span)
        if name in ("sum", "any", "all") and first.kind != "collect" and call.parts[0].kind == "nothing":
            return call.having((NOTHING, _items_of(first, span)))
        if name == "del" and first.kind == "index":
            return Term("call", "remove", first.parts, span)
        if name in ("hash", "next", "copy", "deepcopy", "sort", "reverse"):
            return Term(
                "call", _SYNONYMS.get(name, name), (first,), span, "library" * (name not in ("sort", "reverse"))
            )
    if count == 2 and name in ("pow", "floorDiv", "floorMod"):
        return Term(_ARITHMETIC[name], "", (*arguments,), span)
    if count == 3 and name == "copyOfRange":
        return Term("slice", "", (*arguments, NOTHING), span)
    return None


def _method(call: Term, whose: Term, arguments: list[Term]) -> Term | None:
    name, span, count = call.label, call.span, len(arguments)
    if name == "get" and count == 2 and arguments[1].label == "null":
        arguments, count = arguments[:1], 1
    if count == 0:
        if name in ("size", "length", "__len__", "cardinality"):
            return Term("length", "", (whose,), span)
        if name in ("isEmpty", "is_empty", "empty"):
            return Term("==", "", (Term("length", "", (whose,), span), number(0, span)), span)
        if name in _CONVERSIONS:
            return whose
        if name in ("pop", "remove") and whose.kind != "self":
            return Term("call", "removeLast" if name == "pop" else "removeFirst", (whose,), span)
        if name == "close":
            return call._replace(note="library")
        if name in ("getvalue", "__str__"):
            return text([whose], span)
        if name in ("hashCode", "__hash__"):
            return Term("call", "hash", (whose,), span, "library")
        if name in ("getFirst", "peekFirst", "getLast", "peekLast"):
            return Term("index", "", (whose, number(-name.endswith("Last"), span)), span)
    elif count == 1:
        if name in ("get", "charAt", "codePointAt", "elementAt"):
            return Term("index", "", (whose, *arguments), span)
        if name in ("contains", "containsKey", "has_key"):
            return Term("in", "", (*arguments, whose), span)
        if name in ("equals", "__eq__"):
            return Term("==", "", (whose, *arguments), span, "value")
        if name in _ARITHMETIC and (
            name != "add" or whose.label in ("ONE", "ZERO") or whose.kind in _ARITHMETIC.values()
        ):
            return Term(_ARITHMETIC[name], "", (whose, *arguments), span)
        if name == "forEach" and arguments[0].kind == "lambda" and len(arguments[0].parts[0].parts) == 1:
            parameters, body = arguments[0].parts
            if all(one.kind != "return" for one in body.walk()):
                return Term("each", "", (parameters.parts[0].parts[0], whose, body, Term("block")), span)
        if name in ("startswith", "endswith") and arguments[0].kind == "list" and arguments[0].parts:
            return Term("or", "", tuple(call.having((whose, one)) for one in arguments[0].parts), span)
        if name == "extend" and arguments[0].kind == "list":
            return Term("block", "", tuple(Term("call", "add", (whose, one), one.span) for one in arguments[0].parts))
        if name == "write" and whose.note == "text":
            return Term("assign", "", (whose, text([whose, *arguments], span)), span, "in place")
    elif count == 2 and name in ("put", "set"):
        return Term("assign", "", (Term("index", "", (whose, arguments[0]), span), arguments[1]), span, call.note)
    elif count == 2 and name == "insert":
        return call._replace(label="add")
    if name in ("substring", "subList") and count in (1, 2):
        return Term("slice", "", (whose, *[*arguments, NOTHING][:2], NOTHING), span)
    return None


def _is_character(term: Term) -> bool:
    return term.kind == "string" and len(term.label) == 1


def _items_of(source: Term, span: Span) -> Term:
    each = Term("each", "", (_ITEM, source, Term("yield", "", (_ITEM,), span), Term("block")), span)
    return Term("collect", "generator", (each,), span)


def _stream(call: Term, source: Term, arguments: list[Term]) -> Term | None:
    """As the comprehension that does the same."""
    name, span = call.label, call.span
    if name == "stream":
        return _items_of(source, span)
    if call.parts[0].kind != "collect":
        return None
    if name in ("toList", "collect") and not any(one.label == "joining" for one in arguments):
        return source._replace(label="set" if any(one.label == "toSet" for one in arguments) else "list")
    if name == "sum":
        return Term("call", name, (NOTHING, source), span, "library")
    if [one.kind for one in arguments] != ["lambda"] or len(arguments[0].parts[0].parts) != 1:
        return None
    (parameter,), body = arguments[0].parts[0].parts, arguments[0].parts[1]

    def with_yield(term: Term) -> Term:
        if term.kind != "yield":
            return term.having(map(with_yield, term.parts))
        bound = Term("assign", "", (parameter.parts[0], *term.parts), parameter.span)
        then = (
            Term("if", "", (body, term, Term("block"))) if name == "filter" else Term("yield", "", (body,), body.span)
        )
        return Term("block", "", (bound, then))

    if body.kind == "block" or not name.startswith(("map", "filter", "anyMatch", "allMatch")):
        return None
    return Term("call", name[:3], (NOTHING, with_yield(source)), span) if "Match" in name else with_yield(source)
