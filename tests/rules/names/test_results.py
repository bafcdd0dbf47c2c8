import pytest

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.rules.names.misnomers.inflection import plural, singular
from clonelint.rules.names.misnomers.results import result_of, result_of_type


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("print('return 1')", "NOTHING"),
        ("if a:\n        return\n    return None", "NOTHING"),
        ("def inner():\n        return 'a'\n    call(inner)", "NOTHING"),
        ("return (\n        a < b\n    )", "TRUTH"),
        ("return f(a < b)", "UNKNOWN"),
        ("return a.is_open() or False", "TRUTH"),
        ("return ', '.join(a)", "TEXT"),
        ("return a.split(',')", "MANY"),
        ("found = []\n    fill(found)\n    return found", "MANY"),
        ("yield a", "MANY"),
        ("b = yield a", "UNKNOWN"),
        ("return {k: 1 for k in a}", "MAPPING"),
        ("return a, b", "TUPLE"),
        ("return len(a)", "NUMBER"),
        ("return [] if a else 'none'", "UNKNOWN"),
        ("return self", "ITSELF"),
    ],
)
def test_what_a_python_body_returns(body, result):
    function = outline(parse(f"def f(a):\n    {body}\n", "python")).functions[0]
    assert result_of(function, is_java=False).name == result


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("CompletableFuture<Void>", "NOTHING"),
        ("Optional<Boolean>", "TRUTH"),
        ("'list[int] | None'", "MANY"),
        ("java.util.Map<K, V>", "MAPPING"),
        ("Order[]", "MANY"),
        ("byte[]", "UNKNOWN"),
        ("Page<Order>", "UNKNOWN"),
        ("T", "UNKNOWN"),
        ("list[str] | dict[str, str]", "UNKNOWN"),
        ("Order", "OBJECT"),
    ],
)
def test_what_a_type_stands_for(written, result):
    assert result_of_type(written).name == result


@pytest.mark.parametrize("pair", ["user users", "entry entries", "key keys", "class classes", "child children"])
def test_a_noun_goes_to_its_plural_and_back(pair):
    one, many = pair.split()
    assert (plural(one), singular(many), singular(one)) == (many, one, one)
