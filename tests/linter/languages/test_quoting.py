"""A file that is put together from its members' stored sources has the same members."""

import pytest
from samples import REPOSITORY

from clonelint.languages import LANGUAGES, language_of
from clonelint.languages.assembling import assembled
from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse
from clonelint.models.twins import stored

PYTHON = '''
from __future__ import annotations
import os.path, sys as system
from . import near
from far import *
try:
    import fast as engine
except (ImportError, OSError) as error:
    engine = None
else:
    print("fast")
if TYPE_CHECKING:
    from shop import Cart
elif system.platform == "win32":
    def home(): return "C:"
else:
    def home():
        return """/
  home"""
first, (second, third), *rest = a = b = split("x")
LIMIT: int = 5; FLOOR = (1,
  2)

@dataclass(frozen=True)
class Point(Base, metaclass=Meta):
\t"""A docstring."""
\ty: int
\tx: int = 0
\tz: int
\tif DEBUG:
\t\tdef show(self): print(self)
\tclass Inner: size = 3
\t@property
\tdef norm(self):
\t\t@cache
\t\tdef square(v):
\t\t\tdef again(): return v
\t\t\treturn v * again()
\t\treturn square(self.x)
\t@norm.setter
\tdef norm(self, value):
\t\tdef square(v): return v
\t\tself.x = square(value)

Point.ORIGIN = Point()
Other.SIZE = 4
for name in "ab":
    def made(): return name
home = wrap(home)
if __name__ == "__main__":
    import argparse
    def run(): pass
    run()
'''
JAVA = """
package shop.cart;
import java.util.*;
import static java.lang.Math.max;

@Entity public sealed class Cart<T> extends Base implements Sized permits Big {
    static final int A = 1, B[] = {2}, C;
    private long total;
    static { C = max(3, 4); }
    { total = 5; }
    enum Size { SMALL(1), /* or */ LARGE(2) { int f() { return 1; } }; Size(int n) {} }
    record Line(int count, String name) { Line { assert count > 0; } }
    interface Priced { int ZERO = 0; int price(); }
    @interface Tag { int level() default 1; }
    Cart() { this.total = 0; }
    int add(int a) { return a; } // a comment
    int add(long a) { return 2; }
}
"""
FILES = sorted((REPOSITORY / "tests/released/project").glob("*/[Ll]edger.*"))


def quotes(text, language):
    syntax = parse(text, language)
    assert not syntax.root.has_error, text
    return {member.symbol: (member.fingerprint, *quote) for member, quote in ParsedSource(syntax).quotes.items()}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (PYTHON, "python"),
        (JAVA, "java"),
        *((file.read_text(encoding="utf-8"), language_of(file.name)) for file in FILES),
    ],
    ids=["python", "java", *(file.name for file in FILES)],
)
def test_the_assembled_text_has_the_same_members(text, language):
    before = {symbol: one for symbol, one in quotes(text, language).items() if one[2]}
    again = assembled({symbol: source for symbol, (*_, source) in before.items()}, LANGUAGES[language])
    after = quotes(again, language)
    assert {symbol: after.get(symbol, ())[:2] for symbol in before} == {
        symbol: one[:2] for symbol, one in before.items()
    }


@pytest.mark.parametrize(
    ("old", "new", "altered"),
    [
        ("LIMIT: int", "LIMIT: float", {"LIMIT"}),
        ("sys as system", "os as system", {"<imports>", "<body>", "home", "home#2"}),
        ("\ty: int\n\tx: int = 0", "\tx: int = 0\n\ty: int", {"Point.<class>"}),
        ("frozen=True", "frozen=False", {"Point.<class>"}),
        ('"""A docstring."""', "# a comment", set()),
        ('split("x")', "split(\n'x',\n)", set()),
        ("import os.path, sys as system", "import sys as system\nimport os.path", set()),
        ("private long total", "public long total", {"Cart.total"}),
        ("package shop.cart", "package shop", {"<imports>"}),
        ("max(3, 4)", "max(3, 5)", {"Cart.C", "Cart.<body>"}),
        ("int add(int a) { return a; }", "int add(int a)\n{\n// so\nreturn a;\n}", set()),
    ],
)
def test_a_digest_covers_all_but_comments_and_layout(old, new, altered):
    text, language = (PYTHON, "python") if old in PYTHON else (JAVA, "java")
    before, after = quotes(text, language), quotes(text.replace(old, new), language)
    assert {symbol for symbol in before if before[symbol][1] != after[symbol][1]} - {"Point.<body>"} == altered


@pytest.mark.parametrize("source", ["x = 'é'", "ZEROS = [" + "0, " * 100_000 + "]"])
def test_a_stored_source_comes_back(source):
    assert stored.source_in(stored.with_source("0" * 8, source)) == source


@pytest.mark.parametrize(
    "text",
    ["if x: pass\n" + "elif x:\n    A = 1\n" * 300, ", ".join(f"a{number}" for number in range(300)) + " = f()"],
    ids=["branches", "unpacking"],
)
def test_the_sources_grow_no_faster_than_the_file(text):
    assert sum(len(source) for *_, source in quotes(text, "python").values()) < 2 * len(text)
