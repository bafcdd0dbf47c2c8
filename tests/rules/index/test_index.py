import pytest

from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse
from clonelint.models.syntax.declarations import class_name
from clonelint.rules.index import Class, External, Index, Members, Module, Place
from clonelint.run import Run
from clonelint.session import Session

JAVA = {
    "src/a/Base.java": """
        package a;
        public abstract class Base implements java.io.Serializable {
            public static final int LIMIT = 3 * 4;
            protected Engine engine;
            public static class Part { int size; }
            Base(int x) {}
            void put(int x) {}
            void put(String x, Object... rest) {}
            Engine engine() { return engine; }
        }""",
    "src/a/Engine.java": "package a; public interface Engine { int IDLE = 0; void flush(); }",
    "src/a/Tools.java": "package a; public class Tools { public static int twice(int x) { return 2 * x; } }",
    "src/c/Colour.java": "package c; public enum Colour { RED, GREEN; int code() { return 1; } }",
    "src/c/Point.java": "package c; public record Point(int x, Colour colour) {}",
    "src/b/Child.java": """
        package b;
        import a.Base;
        import c.*;
        import java.util.*;
        import java.io.File;
        import static a.Tools.twice;
        import static java.lang.Math.*;
        class Child extends Base {
            Deque<Point> stack; Point origin; int[] counts;
            Child() { super(1); }
            void put(int y) {}
            class Inner { }
        }
        class Task extends Thread { }""",
}
PYTHON = {
    "lib/pkg/__init__.py": "from .core import Engine as Motor\nfrom .limits import *\nfrom . import tools\n",
    "lib/pkg/core.py": """
        class Engine:
            def flush(self, force=False, *, wait: bool = True) -> "Engine": ...
            @property
            def spare(self) -> "Engine | None": ...
            @spare.setter
            def spare(self, value): ...
            @staticmethod
            def make(size): ...
        Alias = Engine
        """,
    "lib/pkg/limits.py": "__all__ = ['LIMIT']\nLIMIT = 12\nHIDDEN = 1\ncount = 0\ndef bump():\n    global count\n",
    "lib/pkg/tools.py": "def twice(x): return 2 * x\n",
    "lib/pkg/math.py": "def floor(x): ...\n",
    "lib/pkg/sub/user.py": """
        import math, os.path, pkg.tools
        import pkg.core as c
        from typing import Optional
        from .. import Motor, LIMIT
        from ..core import Alias
        from . import near
        class User(Alias):
            def __init__(self, given: Optional[Motor], other):
                self.made, self.given, self.other = None, None, other
                self.built = c.Engine()
                self.typed = given
                self.mixed = Motor()
            def change(self):
                self.mixed = 3
                self.built = None
        class Dynamic:
            def __getattr__(self, name): ...
        """,
    "lib/pkg/sub/near.py": "from math import *\n",
}
CHILD, USER = Place("src/b/Child.java", "Child"), Place("lib/pkg/sub/user.py", "User")


def opened(workspace, files, *paths, **options):
    workspace.write(files)
    return Run(Session(paths or ["."], jobs=1, **options))


def shown(symbol):
    match symbol:
        case Members(found):
            return " ".join(one.title for one in found)
        case Class():
            return f"class {symbol.name}"
        case Module(path):
            return path
        case External(name):
            return f"<{name}>"


def test_java_names(workspace):
    index = Index(opened(workspace, JAVA))
    expected = {
        "Base": "class Base",
        "Child": "class Child",
        "Part": "class Base.Part",
        "Colour.RED": "Colour.RED",
        "a.Engine.IDLE": "Engine.IDLE",
        "LIMIT": "Base.LIMIT",
        "twice": "Tools.twice",
        "put": "Child.put Base.put",
        "super.put": "Base.put Base.put",
        "this.engine.flush": "Engine.flush",
        "engine().flush": "Engine.flush",
        "origin.colour().code": "Colour.code",
        "stack.push": "<java.util.Deque.push>",
        "File": "<java.io.File>",
        "Thread": "<java.lang.Thread>",
        "java.util.List": "<java.util.List>",
        "floorMod": "<java.lang.Math.floorMod>",
        "counts.length": None,
        "this.missing": None,
    }
    assert {name: shown(index.resolve(name, CHILD)) for name in expected} == expected
    assert shown(index.resolve("LIMIT", Place(CHILD.path, "Child.Inner"))) == "Base.LIMIT"
    assert index.resolve("floorMod", Place(CHILD.path, "Task")) is None  # a thread may have one
    (limit,) = index.resolve("LIMIT", CHILD).found
    assert (limit.declaration.kind, limit.declaration.value, limit.declaration.is_static) == ("constant", "3 * 4", True)
    assert index.members_of(index.class_at(CHILD), "missing") == Members((), is_complete=True)
    assert not index.members_of(index.class_at(Place(CHILD.path, "Task")), "missing").is_complete
    assert shown(index.constructors(index.class_at(CHILD))) == "Child.Child"


def test_python_names(workspace):
    index = Index(opened(workspace, PYTHON))
    expected = {
        "Motor": "class Engine",
        "c": "lib/pkg/core.py",
        "near": "lib/pkg/sub/near.py",
        "pkg.tools.twice": "twice",
        "pkg.HIDDEN": None,
        "LIMIT": "LIMIT",
        "math.floor": "<math.floor>",
        "os.path.join": "<os.path.join>",
        "self.flush": "Engine.flush",
        "super().flush().spare.make": "Engine.make",
        "self.built.flush": "Engine.flush",
        "self.typed.flush": "Engine.flush",
        "Motor().flush": "Engine.flush",
        "self.other.flush": None,
        "self.mixed.flush": None,
        "flush": None,
    }
    assert {name: shown(index.resolve(name, USER)) for name in expected} == expected
    assert not index.members_of(index.class_at(Place(USER.path, "Dynamic"))).is_complete
    kinds = {one.name: one.declaration.kind for one in index.members_of(Module("lib/pkg/limits.py")).found}
    assert (kinds["LIMIT"], kinds["count"]) == ("constant", "field")
    flush = index.resolve("self.flush", USER).found[0].declaration
    calls = [(0, ()), (1, ("wait",)), (2, ()), (1, ("force",)), (0, ("other",))]
    assert [flush.accepts(*call) for call in calls] == [True, True, False, False, False]


def test_a_star_import_may_hide_a_builtin(workspace):
    files = {"a.py": "from math import *\npow(len(x))\n", "b.py": "from numpy import *\nsum(zeros(1))\n"}
    index = Index(opened(workspace, files))
    assert [shown(index.resolve(name, Place("a.py"))) for name in ("pow", "len")] == ["<math.pow>", "<builtins.len>"]
    assert [shown(index.resolve(name, Place("b.py"))) for name in ("sum", "zeros")] == [None, "<numpy.zeros>"]


def test_members_are_looked_up_as_python_does(workspace):
    code = "class A:\n def f(s): ...\nclass B(A): ...\nclass C(A):\n def f(s): ...\nclass D(B, C): ...\n"
    assert shown(Index(opened(workspace, {"m.py": code})).resolve("D.f", Place("m.py"))) == "C.f"


def test_circles_and_long_chains(workspace):
    files = {
        "a.py": "from b import X, B\nfrom b import *\nclass A(B): ...\n",
        "b.py": "from a import X, A\nfrom a import *\nclass B(A): ...\n",
        "deep.py": "class C0:\n def f(s): ...\n" + "".join(f"class C{n + 1}(C{n}): ...\n" for n in range(2000)),
        "aliases.py": "".join(f"T{n + 1} = T{n}\n" for n in range(2000)),
        "Loop.java": "class Loop extends Loop.Inner { class Inner extends Loop {} }",
    }
    index = Index(opened(workspace, files))
    assert [index.resolve(name, Place("a.py")) for name in ("X", "Y", "A.f")] == [None] * 3
    assert shown(index.resolve("C2000.f", Place("deep.py"))) == "C0.f"
    assert index.resolve_type("T2000", Place("aliases.py")) is None
    assert index.resolve("missing", Place("Loop.java", "Loop.Inner")) is None


def test_the_nearest_of_two_copies_is_meant(workspace):
    files = {f"{top}/p/A.java": "package p; class A {}" for top in "xy"}
    files |= {f"{top}/q/B.java": "package q; import p.A; class B {}" for top in "xz"}
    index = Index(opened(workspace, files))
    assert index.resolve("A", Place("x/q/B.java")).path == "x/p/A.java"
    assert not isinstance(index.resolve("A", Place("z/q/B.java")), Class)


def test_only_the_files_on_the_way_are_read_and_any_can_be_replaced(workspace):
    asked = []
    other = ParsedSource(parse("package a; class Tools { static int thrice; }", "java")).declarations

    def declarations_of(path):
        asked.append(path)
        return other if path == "src/a/Tools.java" else None

    index = Index(opened(workspace, JAVA), declarations_of)
    assert shown(index.resolve("a.Tools.thrice", Place(CHILD.path))) == "Tools.thrice"
    assert asked == [CHILD.path, "src/a/Tools.java"]


def test_an_upstream_and_a_file_alone(workspace):
    workspace.write({f"../up/{path}": code for path, code in JAVA.items()})
    index = Index(opened(workspace, PYTHON, upstreams=["../up"]))
    assert index.resolve("Base", Place(f"<upstream>/{CHILD.path}")).path == "<upstream>/src/a/Base.java"
    alone = Index(opened(workspace, {}, USER.path, alone=True, cache=False))
    assert alone.resolve("Motor", USER) is None
    assert shown(alone.resolve("self.change", USER)) == "User.change"


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Map<String, int[]>", "Map"),
        ('typing.Optional["a.B"]', "a.B"),
        ("list[int] | None", "list"),
        ("int[]", ""),
        ("List<T>[]", ""),
        ("list[int] | set[int]", ""),
        ("A | B", ""),
    ],
)
def test_the_class_of_a_type(written, name):
    assert class_name(written) == name
