import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import EXAMPLES

from clonelint.languages.lowering import lower
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.names.context import contexts_of
from clonelint.models.syntax.tree import KINDS

JAVA = """\
class Shelf<T> extends Rack<T> implements util.Sized {
    /** Counts é. */ @Pure int count(int from, String... tags) {
        // a comment
        return new Tally() { int step() { return 1; } }.of(from);
    }
    Shelf() {}
    class Row { void drop() { throw new Error(); } }
}
"""
PYTHON = '''\
class Shelf(Rack[T], util.Sized, metaclass=Meta):
    @pure
    def count(self, start: int = 0, *tags):
        """Counts."""
        def step(): return 1  # a comment
        return tally(start, step)

    def __init__(self): ...
'''


def test_java_declarations():
    module = outline(parse(JAVA, "java"))
    count, step, constructor, drop = module.functions
    assert (count.line, count.column, count.parameters, count.decorators) == (2, 32, ("from", "tags"), ("Pure",))
    assert (count.doc, "comment" in count.body, "count" in count.signature) == ("/** Counts é. */", False, False)
    assert (step.local, constructor.constructor, drop.owner, drop.stub) == (True, True, "Shelf.Row", True)
    assert [(c.name, c.bases, c.methods) for c in module.classes] == [
        ("Shelf", ("Rack", "Sized"), ("count", "Shelf")),
        ("Shelf.Row", (), ("drop",)),
    ]


def test_python_declarations():
    module = outline(parse(PYTHON, "python"))
    count, step, constructor = module.functions
    assert (count.first_line, count.line, count.parameters) == (2, 3, ("self", "start", "tags"))
    assert (count.statements, "Counts" in count.body, "comment" in count.body) == (2, False, False)
    assert (step.local, constructor.constructor, constructor.stub) == (True, True, True)
    assert module.classes[0].bases == ("Rack", "Sized")


def test_an_overload_does_not_give_the_name_away():
    module = outline(parse("class A { int size() { return 1; } int size(int x) { return x; } void add() {} }", "java"))
    assert "size" not in " ".join(contexts_of(module)[0])


@pytest.mark.parametrize(
    ("java", "python"),
    [
        ("for (int i = 0; i < a.size(); i++) t += a.get(i);", "for i in range(len(a)): t += a[i]"),
        (
            "if (a && !b) x = 1; else if (c == null) x--; else return;",
            "if a and not b: x = 1\nelif c is None: x -= 1\nelse: return",
        ),
        ("this.m.put(k, (int) v / 2);", "self.m[k] = v // 2"),
        ("if (!m.containsKey(k)) throw new Missing(k);", "if k not in m: raise Missing(k)"),
        ("int y = x > 0 ? x : -x;", "y = x if x > 0 else -x"),
    ],
)
def test_a_port_has_the_same_tree(java, python):
    def shape(tree):
        start = tree.scopes[-1].start
        nodes = list(zip(tree.kinds, tree.tokens, tree.parents, strict=True))[start + 1 :]
        return [(KINDS[kind], token, parent - start) for kind, token, parent in nodes]

    in_python = "def f(self):\n    " + python.replace("\n", "\n    ")
    assert shape(lower(parse(f"class A {{ void f() {{ {java} }} }}", "java"))) == shape(
        lower(parse(in_python, "python"))
    )


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from([*EXAMPLES.items(), ("A.java", JAVA), ("a.py", PYTHON)]), st.data())
def test_any_damaged_file_gives_a_sound_outline_and_tree(sample, data):
    path, text = sample
    start = data.draw(st.integers(0, len(text)))
    text = (
        text[:start]
        + data.draw(st.text("(){}[]@.,:;=\"'#/*\n é", max_size=3))
        + text[start + data.draw(st.integers(0, 40)) :]
    )
    syntax = parse(text, "java" if path.endswith(".java") else "python")
    module, tree, lines = outline(syntax), lower(syntax), text.split("\n")
    assert all(lines[f.line - 1][f.column - 1 :].startswith(f.name) for f in module.functions)
    assert len(contexts_of(module)) == len(module.functions)
    assert all(parent < node for node, parent in enumerate(tree.parents))
    assert all(0 < scope.start < scope.stop <= len(tree.kinds) for scope in tree.scopes)
