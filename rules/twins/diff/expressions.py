"""How the code of two matched steps differs."""

from collections import Counter
from collections.abc import Sequence

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff import arguments, traps, weights
from clonelint.rules.twins.diff.difference import Difference, Kind, are_light, in_order, lightened
from clonelint.rules.twins.diff.formulas import Formulas, are_equal
from clonelint.rules.twins.diff.naming import Meeting, Naming
from clonelint.rules.twins.diff.readings import other_readings
from clonelint.rules.twins.normalise.arithmetic import is_formula
from clonelint.rules.twins.normalise.loose.effects import assigned
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.idioms import from_the_end, is_operation
from clonelint.rules.twins.normalise.program import key

_TESTS = (n.Compare, n.IsInstance, n.IsEmpty)
_UNORDERED = ("+", "*", "&", "|", "^", "==", "and", "or", "min", "max")
_DEEPEST_EXPANSION = 3


class Comparer:
    def __init__(self, naming: Naming) -> None:
        self.naming, self.formulas = naming, Formulas(naming)
        self.meetings: Counter[Meeting] = Counter()
        self.expanded: set[tuple[int, str]] = set()  # variables that stood where the other side has their value
        self.alike_formulas: list[tuple[Expr, Expr]] = []  # that may still hide a trap
        self._expanding = 0

    def tests(self, a: Node, b: Node) -> tuple[list[Difference], bool]:
        """How two tests differ, and whether one holds just where the other fails."""
        lookups = _lookup(a), _lookup(b)
        if all(lookups) and _is_membership(a) != _is_membership(b):
            return self._parts(*lookups), True
        if _asks_iterator(a) != _asks_iterator(b):
            return [Difference("expression", costs.RESTRUCTURED, (a, b))], not any(
                isinstance(one, n.IsEmpty) for one in (a, b)
            )
        if (bare := (isinstance(a, n.IsEmpty), isinstance(b, n.IsEmpty))).count(True) == 1:
            side = bare.index(True)
            if subject := _nonzero((b, a)[side]):
                return self.compare(*in_order(side, (a, b)[side].children()[0], subject)), True
        if not (isinstance(a, n.Compare) and isinstance(b, n.Compare) and a.relation == b.relation == "<"):
            return self.compare(a, b), False
        # Among whole numbers, `x < y` fails just where `y < x + 1` holds.
        margins = (n.Arithmetic("-", (one.right, one.left)) for one in (a, b))
        ours, theirs = (self.formulas.ideal(margin, side) for side, margin in enumerate(margins))
        is_whole = all(one.type.kind != "fraction" for test in (a, b) for one in (test.left, test.right))
        is_opposite = is_whole and are_equal(ours, [one if one is None else 1 - one for one in theirs])
        if is_opposite or (are_equal(ours, theirs) and not _has_other_number(a, b)):
            self._meet(a, b)
            self.alike_formulas += [] if is_opposite else [(a.left, b.left), (a.right, b.right)]
            return [], is_opposite
        if (quotients := _quotients(a, b)) and are_light(found := self._parts(quotients[0], quotients[1])):
            return found + self.compare(a.right, b.right), False

        is_bound = ("=" in a.written) != ("=" in b.written)
        likeness = self.naming.likeness
        straight, crossed = (
            likeness(a.left, b.left) + likeness(a.right, b.right),
            likeness(a.left, b.right) + likeness(a.right, b.left),
        )
        if crossed < straight or (crossed == straight and not is_bound):
            return self.compare(a.left, b.left) + self.compare(a.right, b.right), False
        found = self.compare(a.left, b.right) + self.compare(a.right, b.left)
        rest = [one for one in found if one.kind not in ("value", "operator")]
        weight = costs.OTHER_BOUND if are_light(rest) else costs.EXTRA_ARGUMENT
        return [*rest, Difference("bound" if is_bound else "operator", weight, (a, b))], True

    def compare(self, a: Node, b: Node) -> list[Difference]:
        match a, b:
            case n.Variable(ours), n.Variable(theirs):
                self.meetings["variable", ours, theirs] += 1
                weight = self.naming.variable_weight(ours, theirs)
                return [Difference("variable", weight, (a, b))] if weight else []
            case n.Literal(), n.Literal():
                return weights.of_literals(a, b)
            case (n.Literal() as value, n.Field(_, name)) | (n.Field(_, name), n.Literal() as value) if (
                value.constant == name
            ):
                return []  # a constant, of which only one side's value is at hand
            case (n.IsEmpty(), n.Compare("==")) | (n.Compare("=="), n.IsEmpty()):
                return self._emptiness(a, b)
            case n.Arithmetic("/" | "//" as ours), n.Arithmetic("/" | "//" as theirs) if ours != theirs:
                is_open = any(one.operator == "/" and one.rounding for one in (a, b))  # its operands' types are unknown
                weight = costs.TRAP_ON_ODD_INPUT if self._is_exact(a, b) else costs.SLIP
                return [Difference("division", weight, (a, b))] * (not is_open) + self._parts(a.operands, b.operands)
        for side, (own, other) in enumerate(((a, b), (b, a))):
            for reading in other_readings(own, other):
                return self.compare(*in_order(side, reading, other))
        if isinstance(a, Expr) and isinstance(b, Expr) and (is_formula(a) or is_formula(b)):
            return self._formulas(a, b)
        return self._structures(a, b)

    def _is_exact(self, a: n.Arithmetic, b: n.Arithmetic) -> bool:
        """Whether a division leaves nothing over: for any input, or by a test of the function's own."""
        remainder = [one.shape for one in a.operands]
        tested = (one for test in self.naming.flows[0].tests.values() for one in test.node.all(n.Arithmetic))
        is_tested = any(one.operator == "%" and [part.shape for part in one.operands] == remainder for one in tested)
        return not self.naming.is_edit and (is_tested or self.formulas.agree_on_small(a, b))

    def _formulas(self, a: Expr, b: Expr) -> list[Difference]:
        if isinstance(a, n.Text) or isinstance(b, n.Text):
            return self._structures(a, b)
        is_equal = are_equal(self.formulas.ideal(a, 0), self.formulas.ideal(b, 1)) and not _has_other_number(a, b)
        if is_equal or (not self.naming.is_edit and not _has_other_number(a, b) and self.formulas.agree_in_width(a, b)):
            self._meet(a, b)
            self.alike_formulas.append((a, b))
            return []
        is_regrouped = (
            _label(a) != _label(b) and self.naming.likeness(a, b) == 1 and not a.all(n.Convert) + b.all(n.Convert)
        )
        if is_regrouped and is_formula(a) and is_formula(b):
            return [Difference("grouping", costs.SLIP, (a, b))]
        known = len(self.alike_formulas)
        found = self._structures(a, b)
        if all(one.weight < costs.LISTED for one in found):
            self.alike_formulas[known:] = [(a, b)]
        return found

    def _structures(self, a: Node, b: Node) -> list[Difference]:
        expanded = self._expanded(a, b)
        return self._wrapped(a, b) or self._alike(a, b) if expanded is None else expanded

    def _meet(self, a: Node, b: Node) -> None:
        theirs = {self.naming.variable(one.name, 1): one.name for one in b.all(n.Variable)}
        for one in a.all(n.Variable):
            if other := theirs.get(self.naming.variable(one.name, 0)):
                self.meetings["variable", one.name, other] += 1

    def _emptiness(self, a: Node, b: Node) -> list[Difference]:
        """A bare test may stand for one against null, zero or a length of zero."""
        ours, theirs = (one.children() for one in (a, b))
        subjects = (one[0].whole if isinstance(one[0], n.Length) else one[0] for one in (ours, theirs))
        (against,) = (*ours[1:], *theirs[1:])
        is_falsy = isinstance(against, n.Literal) and not against.value
        return self.compare(*subjects) + [Difference("value", costs.RESTRUCTURED, (a, b))] * (not is_falsy)

    def _expanded(self, a: Node, b: Node) -> list[Difference] | None:
        """If one is a variable whose only value is much like the other."""
        for side, (own, other) in enumerate(((a, b), (b, a))) if self._expanding < _DEEPEST_EXPANSION else ():
            flow = self.naming.flows[side]
            if isinstance(own, n.Variable) and (value := flow.values.get(own.name)):
                pair = in_order(side, value, other)
                if self.naming.likeness(*pair) >= costs.ALIKE:
                    self.expanded.add((side, own.name))
                    self._expanding += 1
                    found = self.compare(*pair)
                    self._expanding -= 1
                    return found
        return None

    def _wrapped(self, a: Node, b: Node) -> list[Difference]:
        """If one is the other with something around it."""
        if _label(a) == _label(b) or self._are_akin(a, b):
            return []
        likeness = self.naming.likeness
        options = [(likeness(part, b), 0, part) for part in a.children()]
        options += [(likeness(a, part), 1, part) for part in b.children()]
        best, side, part = max(options, key=lambda one: one[:2], default=(0, 0, a))
        wrapper = (a, b)[side]
        if best < costs.ALIKE or (best <= likeness(a, b) and not isinstance(wrapper, n.Convert)):
            return []
        inner = self.compare(*in_order(side, part, (b, a)[side]))
        return [
            *lightened([weights.of_wrapper(wrapper, a, b)], 1 if are_light(inner) else costs.UNDER_OTHER_NAME),
            *inner,
        ]

    def _are_akin(self, a: Node, b: Node) -> bool:
        """Whether they are two versions of one construct, so that neither can be around the other."""
        if isinstance(a, n.Return | n.Throw | n.Assign) or isinstance(b, n.Return | n.Throw | n.Assign):
            return True
        if (
            isinstance(a, n.Field | n.Call)
            and isinstance(b, n.Field | n.Call)
            and not self.naming.name_weight(a.name, b.name)
        ):
            return True
        if any(is_operation(one, "parse_integer") and isinstance(other, n.Text) for one, other in ((a, b), (b, a))):
            return True
        if isinstance(a, n.Call | n.Builtin) and isinstance(b, n.Call | n.Builtin):
            ours, theirs = ([part for part in one.children()[:2] if part.children()] for one in (a, b))
            return any(self.naming.likeness(x, y) == 1 for x in ours for y in theirs)
        return (isinstance(a, _TESTS) and isinstance(b, _TESTS)) or (_joins(a) and _joins(b))

    def _alike(self, a: Node, b: Node) -> list[Difference]:
        match a, b:
            case n.Field() | n.Call(), n.Field() | n.Call():
                return self._calls(a, b)
            case n.Builtin(), n.Builtin():
                return self._operations(a, b)
            case n.Builtin(), n.Call() | n.Field():
                return self._calls(_as_call(a), b)
            case n.Call() | n.Field(), n.Builtin():
                return self._calls(a, _as_call(b))
            case n.Throw(), n.Throw():
                errors = [Difference("throw", costs.WORDING, (a, b))] * (_shape(a.error) != _shape(b.error))
                return errors + lightened(self._parts(a.details, b.details, "argument"), costs.IN_MESSAGE)
            case n.Collection(), n.Collection():
                return self._collections(a, b)
            case n.IsInstance(), n.IsInstance():
                if swap := arguments.swapped(a.children(), b.children(), (0, 1), self.naming):
                    return [Difference("order", costs.SLIP, swap)]
                return self.compare(a.value, b.value) + lightened(self.compare(a.cls, b.cls), costs.HALF)
            case n.Length(), n.Length():
                return traps.of_counts(a, b) or self.compare(a.whole, b.whole)
            case n.Index(), n.Index() if any((n.number_of(one.key) or 0) < 0 for one in (a, b)):
                return self.compare(a.whole, b.whole) + self.compare(self._position(a, 0), self._position(b, 1))
            case n.Slice(), n.Slice():
                bounds = zip((a.start, a.stop, a.step), (b.start, b.stop, b.step), strict=True)
                return self.compare(a.whole, b.whole) + [one for pair in bounds for one in self._optional(*pair)]
            case _ if _joins(a) and _joins(b) and (isinstance(a, n.Text) or isinstance(b, n.Text)):
                return lightened(self._parts(a.children(), b.children(), "text"), costs.IN_TEXT)
        is_unordered = _sign(a) in _UNORDERED or _sign(b) in _UNORDERED
        if type(a) is type(b) and _sign(a) == _sign(b):
            found = self._parts(a.children(), b.children(), "operator", is_unordered)
            if (
                isinstance(a, n.Compare)
                and isinstance(b, n.Compare)
                and {a.written, b.written} == {"identity", "value"}
            ):
                found.append(Difference("operator", costs.OTHER_IDENTITY, (a, b)))
            if isinstance(a, n.Format | n.Unknown | n.Comprehension) and a.head != b.head:
                found.append(Difference("text" if isinstance(a, n.Format) else "expression", costs.EXTRA_MASK, (a, b)))
            return lightened(found, costs.IN_UNKNOWN) if isinstance(a, n.Catch | n.Unknown) else found
        if type(a) is not type(b):
            return [weights.of_strangers(a, b)]
        found = self._parts(a.children(), b.children(), "operator", is_unordered)
        if are_light(found) and all(one.kind != "expression" for one in found):
            return [
                Difference("operator", costs.OTHER_RELATION if isinstance(a, n.Compare) else costs.SLIP, (a, b)),
                *found,
            ]
        is_plain = {_sign(a), _sign(b)} == {"<", "=="}
        return [Difference("expression", costs.LITERAL_FOR_VALUE if is_plain else costs.OTHER_FORMULA, (a, b))]

    def _position(self, item: n.Index, side: int) -> Expr:
        """Its key, counted from the end if a variable holds the length."""
        values = self.naming.flows[side].values
        known = item.key.rewrite(lambda one: values.get(one.name, one) if isinstance(one, n.Variable) else one)
        counted = from_the_end(item.whole, known)
        return item.key if counted is known else counted

    def _optional(self, a: Node | None, b: Node | None) -> list[Difference]:
        """Two receivers or bounds, of which either may be left unsaid."""
        if a and b:
            return self.compare(a, b)
        return [Difference("expression", costs.WORDING, (a, b))] if a or b else []

    def _collections(self, a: n.Collection, b: n.Collection) -> list[Difference]:
        found = self._parts(a.items, b.items, "value", is_unordered=a.container in ("set", "map"))
        if a.container.replace("tuple", "list") == b.container.replace("tuple", "list"):
            return found
        return [
            Difference("collection", costs.WORDING, (a, b)),
            *lightened(found, 1 if len(a.items) == len(b.items) else costs.HALF),
        ]

    def _operations(self, a: n.Builtin, b: n.Builtin) -> list[Difference]:
        if _count_the_same_parts(a, b) or _count_the_same_parts(b, a):
            return self._parts(a.arguments[:2], b.arguments[:2], "argument")
        if not self.naming.is_edit and self._has_spare_room(a, b):
            return self.compare(a.arguments[1], b.arguments[1])
        found = self._parts(a.arguments, b.arguments, "argument", a.operation in _UNORDERED)
        if a.operation == b.operation:
            is_turned = is_operation(a, "sort", "sorted") and len(a.arguments) != len(b.arguments)
            return [one._replace(weight=costs.SLIP) if is_turned and None in one.nodes else one for one in found]
        if (known := traps.of_operations(a, b, self.naming.flows)) is not None:
            return known + found
        is_alone = are_light(found) and len(a.arguments) == len(b.arguments)
        return [
            Difference("name", costs.SLIP if is_alone else costs.RESTRUCTURED, (a, b)),
            *lightened(found, costs.UNDER_OTHER_NAME),
        ]

    def _has_spare_room(self, a: n.Builtin, b: n.Builtin) -> bool:
        """Whether both make an array that is only ever indexed, and the second has one more place."""
        if not a.operation == b.operation == "filled":
            return False
        sizes = n.Arithmetic("+", (a.arguments[0], n.literal(1))), b.arguments[0]
        is_larger = are_equal(*(self.formulas.ideal(size, side) for side, size in enumerate(sizes)))
        return is_larger and _is_only_indexed(b, self.naming.flows[1])

    def _calls(self, a: n.Field | n.Call, b: n.Field | n.Call) -> list[Difference]:
        is_library = any(isinstance(one, n.Call) and one.is_library for one in (a, b))
        if a.name == b.name or not is_library:
            self.meetings["name", a.name, b.name] += 1
        ours, theirs = (one.arguments if isinstance(one, n.Call) else () for one in (a, b))
        is_one_home = type(a.owner) is type(b.owner)
        found = lightened(self._optional(a.owner, b.owner), 1 if is_one_home else costs.HALF)
        found += lightened(self._parts(ours, theirs, "argument"), 1 if len(ours) == len(theirs) else costs.OTHER_ARITY)
        if not (weight := self.naming.name_weight(a.name, b.name)):
            return found
        is_alone = is_one_home and are_light(found) and len(ours) == len(theirs)
        is_alone = is_alone and not _is_factory(a, b) and not _is_factory(b, a)
        weight = costs.WORDING if is_library else weight if is_alone else min(weight, costs.RESTRUCTURED)
        return [Difference("name", weight, (a, b)), *lightened(found, costs.UNDER_OTHER_NAME)]

    def _parts(
        self, ours: Sequence[Node], theirs: Sequence[Node], kind: Kind = "expression", is_unordered: bool = False
    ) -> list[Difference]:
        """`kind` is that of a part which one side lacks."""
        ours, theirs, is_open = arguments.in_one_order(ours, theirs)
        if len(ours) != len(theirs) or is_unordered or is_open:
            pairs = arguments.paired(ours, theirs, self.naming)
            return [
                one for a, b in pairs for one in (self.compare(a, b) if a and b else [weights.of_extra(kind, a, b)])
            ]
        found = [self.compare(a, b) for a, b in zip(ours, theirs, strict=True)]
        if swap := arguments.swapped(ours, theirs, [at for at, own in enumerate(found) if own], self.naming):
            return [Difference("order", costs.SLIP, swap)]
        return [one for own in found for one in own]


def _sign(node: Node) -> str:
    if isinstance(node, n.Arithmetic | n.Logical):
        return node.operator.replace(">>>", ">>")
    return node.relation if isinstance(node, n.Compare) else ""


def _label(node: Node) -> object:
    """What it is, but for its children, and for what each language does its own way."""
    return _sign(node) or (n.Assign if isinstance(node, n.Assign) else node.head)


def _shape(node: Node | None) -> str:
    return node.shape if node else ""


def _joins(node: Node) -> bool:
    return isinstance(node, n.Text) or _sign(node) == "+"


def _as_call(operation: n.Builtin) -> n.Call:
    """For holding it against a call that the tables don't know."""
    owner, *rest = operation.arguments or [None]
    parts = tuple(one for one in rest if one)
    return n.Call(owner, operation.operation, parts, is_library=True, span=operation.span)


def _count_the_same_parts(a: n.Builtin, b: n.Builtin) -> bool:
    match a, b:
        case n.Builtin("split_parts", (_, _, n.Literal(int(parts)))), n.Builtin("split_cuts", (_, _, n.Literal(cuts))):
            return cuts == parts - 1
        case n.Builtin("split_parts", (_, _, n.Literal(-1))), n.Builtin("split"):
            return True
    return False


def _has_other_number(a: Node, b: Node) -> bool:
    """Whether they differ in one number alone, under a rounding that may hide that from the inputs that are tried."""
    ours, theirs = a.walk(), b.walk()
    if not any(_sign(one) in ("//", ">>") for one in ours) or [*map(_sign, ours)] != [*map(_sign, theirs)]:
        return False
    numbers = [
        pair for pair in zip(map(n.number_of, ours), map(n.number_of, theirs), strict=True) if pair[0] != pair[1]
    ]
    return len(numbers) == 1 and None not in numbers[0]


def _quotients(a: n.Compare, b: n.Compare) -> list[tuple[Expr, ...]]:
    """Their operands, if both ask whether a quotient is below a whole number: its rounding has no bearing on that."""
    divisions = [one.left for one in (a, b) if isinstance(one.left, n.Arithmetic) and one.left.operator in ("/", "//")]
    is_whole = any(one.right.type.is_whole for one in (a, b))
    return (
        [one.operands for one in divisions] if is_whole and {one.operator for one in divisions} == {"/", "//"} else []
    )


def _is_only_indexed(array: Node, flow: Flow) -> bool:
    """Whether a variable holds it, and neither its length nor its end is ever asked for."""
    name = next((assigned(step) for step in flow.steps if array in step.node.walk()), "")
    uses = [one for one in flow.nodes if isinstance(one, n.Variable) and one.name == name]
    items = [one for one in flow.nodes if isinstance(one, n.Index) and one.whole in uses]
    return len(uses) == len(items) + 1 and all((n.number_of(one.key) or 0) >= 0 for one in items)


def _is_factory(call: n.Field | n.Call, other: n.Field | n.Call) -> bool:
    """Whether it gives an object of the class that the other calls."""
    return bool(call.type.path) and key(call.type.name.rpartition(".")[2]) == other.name


def _asks_iterator(test: Node) -> bool:
    """Whether it is `hasNext()`, for which a twin counts."""
    match test:
        case n.Compare("==", n.Field(_, "next" | "moreelements" | "previous") as field, n.Literal(None)):
            return field.is_getter and field.span == test.span and not field.target
    return False


def _nonzero(test: Node) -> Expr | None:
    """The number that a test finds to be positive, or the bit that it finds to be set."""
    match test:
        case n.Compare("<", n.Literal(0), number):
            return number
        case n.Compare("==", n.Arithmetic(operator, (_, n.Literal(by))) as bit, n.Literal(1)):
            return bit if (operator, by) in (("&", 1), ("%", 2)) else None
    return None


def _is_membership(test: Node) -> bool:
    return _sign(test) == "in"


def _lookup(test: Node) -> tuple[Node, ...]:
    """The map and the key, if it asks whether one has the other, or whether its value there is null."""
    match test:
        case n.Compare("in", key, whole) | n.Compare("==", n.Index(whole, key), n.Literal(None)):
            return whole, key
        case n.IsEmpty(n.Index(whole, key)):
            return whole, key
    return ()
