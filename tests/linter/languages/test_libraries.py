"""Each row of the libraries' tables gives what the real JVM or CPython gives, wherever both give a result."""

import builtins
import collections
import copy
import importlib
import io
import itertools
import json
import math
import re
import subprocess
from collections.abc import Iterable

import pytest
from reference_operations import OPERATIONS

from clonelint.languages import LANGUAGES
from clonelint.models.code.library import ANY_MORE, NEW

# What has no result to compare: output, chance, a heap's order, and a C number's width, which is in its type.
UNTESTED = re.compile(r"print\(|random|heap_by|wrap\(|view\(0\)")
NUMBERS, MAP = [3, 1, 2, 3], {1: 5, 3: 0}
VALUES = {
    **dict.fromkeys(("int", "long", "index", "E", "K", "BigInteger", "Integer", "Long"), (1, 3, 16, -7)),
    **dict.fromkeys(("double", "float", "Double", "BigDecimal"), (2.5, 0.5, -4.0)),
    **dict.fromkeys(("String", "str", "CharSequence", "StringBuilder", "StringBuffer"), (" aB,a,, ", "12", ",", "a")),
    **dict.fromkeys(("List", "list", "int[]", "Collection", "Stream", "IntStream", "collections.deque"), (NUMBERS,)),
    **dict.fromkeys(("Vector", "Stack", "Queue", "Deque", "LinkedList"), (NUMBERS,)),
    **dict.fromkeys(("Set", "set", "SortedSet", "BitSet"), ({1, 2},)),
    **dict.fromkeys(("Map", "dict"), (MAP,)),
    **dict.fromkeys(("Function", "ToIntFunction", "IntUnaryOperator", "Comparator"), (lambda item: -item,)),
    **dict.fromkeys(("Predicate", "IntPredicate"), (lambda item: item > 1,)),
    **dict.fromkeys(("Pattern", "re.Pattern"), ("a",)),
    **{"char": ("a", "B", "7", " "), "bool": (True, False), "PriorityQueue": ([1, 3, 2],), "io.StringIO": ("a",)},
    **{"Matcher": (("a", "a"), ("a", "ab"), ("a", "ba")), "Charset": ("utf-8",), "Locale": ("",), "Supplier": (list,)},
    "Properties": ({"a": "b"},),
    "Iterator": (iter(NUMBERS),),
}
IN_JAVA = {
    **dict.fromkeys(("Function", "ToIntFunction", "IntUnaryOperator"), "item -> -item"),
    **dict.fromkeys(("Predicate", "IntPredicate"), "item -> item > 1"),
    **{one: f"new {one}<>(List.of({{items}}))" for one in ("Vector", "LinkedList", "PriorityQueue")},
    **{one: f"new {one}({{}})" for one in ("StringBuilder", "StringBuffer", "BigDecimal")},
    **dict.fromkeys(("List", "Collection"), "new ArrayList<>(List.of({items}))"),
    **dict.fromkeys(("Queue", "Deque"), "new ArrayDeque<>(List.of({items}))"),
    **dict.fromkeys(("Set", "SortedSet"), "new TreeSet<>(List.of({items}))"),
    **dict.fromkeys(("E", "K", "Integer"), "Integer.valueOf({})"),
    **{"long": "{}L", "Long": "Long.valueOf({})", "Double": "Double.valueOf({})", "char": "{}.charAt(0)"},
    **{"BigInteger": "BigInteger.valueOf({})", "int[]": "new int[] {{{items}}}", "Stack": "stack({items})"},
    **{"Stream": "Stream.of({items})", "IntStream": "IntStream.of({items})", "Map": "new TreeMap<>(Map.of({items}))"},
    **{"Pattern": "Pattern.compile({})", "Matcher": "matcher({items})", "BitSet": "bits({items})"},
    "Properties": 'new Properties() {{{{ put("a", "b"); }}}}',
    **{"Comparator": "Comparator.reverseOrder()", "Locale": "Locale.ROOT", "Charset": "StandardCharsets.UTF_8"},
}
IN_PYTHON = {"collections.deque": collections.deque, "re.Pattern": re.compile, "io.StringIO": io.StringIO}
JAVA_RUNNER = """
import java.lang.reflect.Array;
import java.math.*; import java.nio.charset.*; import java.util.*; import java.util.concurrent.*;
import java.util.regex.*; import java.util.stream.*;
public class Runner {
    static Stack<Integer> stack(Integer... items) { var s = new Stack<Integer>(); s.addAll(List.of(items)); return s; }
    static BitSet bits(int... items) { var made = new BitSet(); for (int item : items) made.set(item); return made; }
    static Matcher matcher(String pattern, String text) { return Pattern.compile(pattern).matcher(text); }
    static String json(Object value) {
        if (value instanceof Set<?> set && set.stream().allMatch(Integer.class::isInstance))
            return json(set.stream().sorted());
        if (value instanceof BitSet bits) return json(bits.stream());
        if (value instanceof IntStream numbers) return json(numbers.toArray());
        if (value instanceof Stream<?> stream) return json(stream.toList());
        if (value instanceof Map<?, ?> map) return json(map.entrySet());
        if (value instanceof Map.Entry<?, ?> entry) return json(List.of(entry.getKey(), entry.getValue()));
        if (value instanceof Matcher found) return json(List.of(found.pattern(), found.replaceAll("$0")));
        if (value == null || value instanceof Number || value instanceof Boolean) return "" + value;
        var items = new StringJoiner(",", "[", "]");
        if (value instanceof Iterable<?> all) for (Object item : all) items.add(json(item));
        else if (!value.getClass().isArray()) return '"' + value.toString() + '"';
        else for (int at = 0; at < Array.getLength(value); at++) items.add(json(Array.get(value, at)));
        return items.toString();
    }
    static void show(Callable<Object> call) {
        try { System.out.println(json(call.call())); } catch (Exception e) { System.out.println("{}"); }
    }
    %s
    public static void main(String[] arguments) { %s }
}
"""
FAILED = {}


def has_receiver(row):
    return "self" in row.meaning and row.name != NEW


def shows_state(row):
    """Whether its meaning is what it does to its receiver or first argument, and not what it gives."""
    return row.result in ("void", "None") or row.meaning.startswith(
        ("store(", "add", "enqueue", "heap_push", "remove_value")
    )


def trials(side):
    """Each row with the types of its receiver and arguments, and with values of those types."""
    for row in (one for one in LANGUAGES[side].library.rows if not UNTESTED.search(one.meaning)):
        types = [row.owner] * has_receiver(row) + [one.rpartition("=")[2] for one in row.parameters or ()]
        if ANY_MORE in types:
            types = ["list" if row.name == "zip" else "E"] * 2
        options = [VALUES[one] for one in types]
        if row.name in ("indexOf", "setLength", "copyOfRange"):  # a position is taken to lie within
            options = [(0, 1) if kind == "int" else one for kind, one in zip(types, options, strict=True)]
        if row.name == "join":
            options[-1], types[-1] = (["a", "b"],), "List"
        elif side == "python" and "E" in types and row.owner in ("builtins", "str"):
            options[types.index("E")] = (*VALUES["E"], "a", NUMBERS)
        elif row.name == "valueOf" or "parse_integer" in row.meaning:
            options[0] = ("12",) if types[0] in ("String", "str") else options[0]
        yield from (
            (row, types, values)
            for values in itertools.islice(itertools.product(*options), 0, None, 3 if len(types) > 2 else 1)
        )


def meant(row, values):
    values = copy.deepcopy(values)
    arguments = values[has_receiver(row) :]
    names = {"self": values[0] if values else None, "rest": arguments, **dict(zip("abcd", arguments, strict=False))}
    try:
        result = eval(
            row.meaning.replace("store(self[a], b)", "put(self, a, b)"),
            {**OPERATIONS, "store": lambda _, new: new},
            names,
        )
        return plain(values[0] if shows_state(row) and not row.meaning.startswith("store(self,") else result)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return FAILED


def plain(value):
    match value:
        case re.Pattern() | io.StringIO():
            return value.pattern if isinstance(value, re.Pattern) else value.getvalue()
        case set() | frozenset() | dict():
            return plain(sorted(value.items() if isinstance(value, dict) else value))
        case Iterable() if not isinstance(value, str):
            return [plain(item) for item in value]
    return FAILED if isinstance(value, complex) or (isinstance(value, float) and math.isnan(value)) else value


def check(tried, results):
    compared, wrong = set(), {}
    for (row, _, values), result in zip(tried, map(plain_or_failed, results), strict=True):
        if FAILED not in (expected := meant(row, values), result):
            compared.add(row)
            if result != (pytest.approx(expected) if isinstance(expected, int | float) else expected):
                wrong[row] = values, result, expected
    assert not wrong, "\n".join(map(str, wrong.items()))
    assert not (untried := {row for row, _, _ in tried} - compared), "\n".join(map(str, untried))


def plain_or_failed(result):
    return FAILED if result is FAILED else plain(result)


def in_python(row, types, values):
    values = [IN_PYTHON.get(kind, copy.deepcopy)(value) for kind, value in zip(types, values, strict=True)]
    holder = (
        values[0] if has_receiver(row) else builtins if row.owner == "builtins" else importlib.import_module(row.owner)
    )
    if not hasattr(holder, row.name):  # Python 2's name, which shares its row with today's
        return meant(row, values)
    if row.parameters is None:
        return getattr(holder, row.name)
    keywords = [one.rpartition("=")[0] for one in row.parameters]
    arguments = values[has_receiver(row) :]
    named = {name: value for name, value in zip(keywords, arguments, strict=False) if name}
    try:
        result = getattr(holder, row.name)(*arguments[: len(arguments) - len(named)], **named)
        return plain(bool(result) if row.result == "re.Match" else values[0] if shows_state(row) else result)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return FAILED


def in_java(row, types, values):
    def written(kind, value):
        items = (
            itertools.chain(*value.items()) if isinstance(value, dict) else value if isinstance(value, Iterable) else ()
        )
        text = "" if callable(value) or isinstance(value, set) else json.dumps(value)
        return IN_JAVA.get(kind, "{}").format(text, items=", ".join(map(json.dumps, items)))

    parts = list(map(written, types, values))
    first, parts = (
        (f"var first = {parts[0]};", ["first", *parts[1:]])
        if parts and "->" not in parts[0] and "Comparator" not in parts[0]
        else ("", parts)
    )
    callee = f"new {row.owner}" if row.name == NEW else f"{parts.pop(0) if has_receiver(row) else row.owner}.{row.name}"
    call = callee if row.parameters is None else f"{callee}({', '.join(parts)})"
    return f"show(() -> {{ {first} {f'{call}; return first' if shows_state(row) else f'return {call}'}; }});\n"


def test_pythons_table():
    tried = list(trials("python"))
    check(tried, itertools.starmap(in_python, tried))


def test_javas_table(tmp_path, jdk):
    tried = list(trials("java"))
    starts = range(0, len(tried), 200)  # a method's size is limited
    methods = (
        f"static void from{at}() {{ {''.join(itertools.starmap(in_java, tried[at : at + 200]))} }}" for at in starts
    )
    (tmp_path / "Runner.java").write_text(JAVA_RUNNER % ("".join(methods), "".join(f"from{at}();" for at in starts)))
    lines = subprocess.check_output([jdk, "Runner.java"], cwd=tmp_path, text=True).splitlines()
    check(tried, (FAILED if line == "{}" else json.loads(line, strict=False) for line in lines))
