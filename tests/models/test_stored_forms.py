import pytest
from samples import EXAMPLES

from clonelint.languages import language_of
from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse
from clonelint.models.code.storage import StoredForms, encode
from clonelint.models.code.tree import Node

ODD = {
    "odd.py": f"def f(x=1e999): return [0, 0.0, False, None, '', '\\ud800\\n', b'\\t', 0x{'f' * 5000}, x[::2]]\n",
    "Odd.java": "class Odd { long[] f(java.util.List<Integer> x) { return new long[] {(long) 'a', 1L, (int) 2f}; } }",
}


def all_of(value):
    """With every field, and the class of every value."""
    if isinstance(value, Node):
        return type(value), {name: all_of(one) for name, one in vars(value).items()}
    return type(value), list(map(all_of, value)) if isinstance(value, tuple) else value


@pytest.mark.parametrize("path", [*EXAMPLES, *ODD])
def test_a_stored_form_is_the_form_that_was_made(path):
    forms = ParsedSource(parse((EXAMPLES | ODD)[path], language_of(path))).forms
    stored = StoredForms(encode(forms))
    assert forms and {symbol: all_of(stored[symbol]) for symbol in stored} == {s: all_of(f) for s, f in forms.items()}
