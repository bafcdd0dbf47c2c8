"""Random functions in either language, and edits to them that are, or only look, harmless.

A program is a tree of tuples, each with its kind first. Its inputs are the whole numbers `a` and `b`, the fractions `x`
and `y`, and the lists `p` and `q`, which may be null or one object.
"""

_SPELLINGS = {
    "not": ("!({})", "(not {})"),
    "and": ("({} && {})", "({} and {})"),
    "or": ("({} || {})", "({} or {})"),
    "/": ("({} / {})", "({} // {})"),
    "item": ("{}[{}]", "{}[{}]"),
    "size": ("{}.length", "len({})"),
    "null": ("({} == null)", "({} is None)"),
    "note": ("note({})", "note({})"),
    "choice": ("({} ? {} : {})", "({1} if {0} else {2})"),
}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}


def program(chance):
    def number(depth):
        kind = chance.choice(
            ["name", "name", "literal", *"+-*/%", "item", "size", "note", "choice"][: 12 if depth else 3]
        )
        match kind:
            case "name":
                return chance.choice("abcd")
            case "literal":
                return str(chance.randrange(4))
            case "item":
                return kind, chance.choice("pq"), chance.choice("01")
            case "size":
                return kind, chance.choice("pq")
            case "note":
                return kind, number(depth - 1)
            case "choice":
                return kind, test(depth - 1), number(depth - 1), number(depth - 1)
        return kind, number(depth - 1), number(depth - 1)

    def test(depth):
        kind = chance.choice(["numbers", "numbers", "fractions", "null", "not", "and", "or"][: 7 if depth else 4])
        match kind:
            case "numbers":
                return chance.choice(list(_MIRRORED)), number(depth and 1), number(0)
            case "fractions":
                return chance.choice(list(_MIRRORED)), "x", "y"
            case "null":
                return kind, chance.choice("pq")
            case "not":
                return kind, test(depth - 1)
        return kind, test(depth - 1), test(depth - 1)

    def statement(depth):
        kind = chance.choice(["set", "set", "store", "do", "if", "if", "leave", "loop", "try"][: 9 if depth else 4])
        match kind:
            case "set":
                return kind, chance.choice("abcd"), number(1)
            case "store":
                return "set", ("item", chance.choice("pq"), chance.choice("01")), number(1)
            case "do":
                return kind, ("note", number(0))
            case "if":
                return kind, test(1), block(depth - 1), block(depth - 1)
            case "leave":
                return kind, test(0), number(0)
            case "loop":
                return kind, f"i{depth}", block(depth - 1)
        return kind, block(depth - 1), block(0)

    def block(depth, most=2):
        return "block", *(statement(depth) for _ in range(chance.randint(1, most)))

    return block(2, 4)


def edits(tree):
    """Every tree that one edit makes of it."""
    if isinstance(tree, str):
        return
    yield from _edits_at_top(tree)
    for at, part in enumerate(tree):
        yield from ((*tree[:at], edited, *tree[at + 1 :]) for edited in edits(part))


def _edits_at_top(tree):
    match tree:
        case relation, left, right if relation in _MIRRORED:
            yield _MIRRORED[relation], right, left
            yield "not", (_OPPOSITE[relation], left, right)
        case "and" | "or" as joint, left, right:
            yield joint, right, left
            yield "not", ("or" if joint == "and" else "and", ("not", left), ("not", right))
        case "+" | "*" | "-" as sign, left, right:
            yield sign, right, left
        case "if" | "choice" as kind, test, then, otherwise:
            yield kind, ("not", test), otherwise, then
            yield kind, test, otherwise, then
        case "block", *statements:
            for at, one in enumerate(statements):
                before, after = statements[:at], statements[at + 1 :]
                yield "block", *before, *after
                yield "block", *before, *after[:1], one, *after[1:]
                yield from (("block", *before, *new, *after) for new in _split(one))


def _split(statement):
    """With a part of it taken out, to run before or after the rest."""
    match statement:
        case "set", target, ("+" | "-" | "*" | "/" | "%" as sign, left, right):
            yield ("set", "t", left), ("set", target, (sign, "t", right))
            yield ("set", "t", right), ("set", target, (sign, left, "t"))
        case "set", target, ("choice", test, then, otherwise):
            yield (("if", test, ("block", ("set", target, then)), ("block", ("set", target, otherwise))),)
        case "loop", counter, ("block", first, *rest):
            yield first, ("loop", counter, ("block", *rest))
        case "try", ("block", *body, last), handler:
            yield ("try", ("block", *body), handler), last


def _expression(tree, side):
    if isinstance(tree, str):
        return tree
    spelling = _SPELLINGS[tree[0]][side] if tree[0] in _SPELLINGS else f"({{}} {tree[0]} {{}})"
    return spelling.format(*(_expression(part, side) for part in tree[1:]))


def _java(tree):
    match tree:
        case "block", *statements:
            return "{ " + " ".join(map(_java, statements)) + " }"
        case "set", target, value:
            return f"{_expression(target, 0)} = {_expression(value, 0)};"
        case "do", call:
            return f"{_expression(call, 0)};"
        case "if", test, then, otherwise:
            return f"if ({_expression(test, 0)}) {_java(then)} else {_java(otherwise)}"
        case "leave", test, value:
            return f"if ({_expression(test, 0)}) return {_expression(value, 0)};"
        case "loop", counter, body:
            return f"for (int {counter} = 0; {counter} < a % 3 && {counter} < 3; {counter}++) {_java(body)}"
    return f"try {_java(tree[1])} catch (RuntimeException e{len(str(tree))}) {_java(tree[2])}"


def _python(tree, margin):
    def suite(block):
        return _python(block, margin + "    ") or f"{margin}    pass\n"

    match tree:
        case "block", *statements:
            return "".join(_python(one, margin) for one in statements)
        case "set", target, value:
            return f"{margin}{_expression(target, 1)} = {_expression(value, 1)}\n"
        case "do", call:
            return f"{margin}{_expression(call, 1)}\n"
        case "if", test, then, otherwise:
            return f"{margin}if {_expression(test, 1)}:\n{suite(then)}{margin}else:\n{suite(otherwise)}"
        case "leave", test, value:
            return f"{margin}if {_expression(test, 1)}:\n{margin}    return {_expression(value, 1)}\n"
        case "loop", counter, body:
            return f"{margin}for {counter} in range(a % 3):\n{suite(body)}"
    return f"{margin}try:\n{suite(tree[1])}{margin}except Exception:\n{suite(tree[2])}"


def as_java(tree, name="f"):
    head = f"static int {name}(int a, int b, double x, double y, int[] p, int[] q)"
    return f"{head} {{ int c = 1; int d = 2; int t = 0; {_java(tree)} return a + 3 * b + 5 * c + 7 * d; }}\n"


def as_python(tree):
    return f"def f(a, b, x, y, p, q):\n    c = 1\n    d = 2\n{_python(tree, '    ')}    return a, b, c, d\n"
