"""Proving that two versions of a member behave alike. Whatever this can't show counts as changed.

Both versions run symbolically. Each value gets a number, which is the same for the same operation on the same operands.
The state of the world is a value too: whatever may fail, or change anything, takes one state and makes the next. So
local variables, their names and the way that branches are written leave no trace, while all that can be observed keeps
its order and its conditions. A loop, a `try` or a lambda is a value made of its parts' values.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.models.code.types import Type, promoted
from clonelint.rules.twins.normalise.arithmetic import folded
from clonelint.rules.twins.normalise.conditions import ALWAYS, NEVER, Condition, Conditions, TooLargeError

Value = int
_Exit = tuple[str, str, int]  # a kind of jump, its label, and the depth of the helper that it is in

_STATE, _RESULT = "<state>", "<result>"
_THROW: _Exit = "throw", "", 0
# What runs its parts any number of times, later, or only in part.
_REGIONS = (n.While, n.ForEach, n.Try, n.With, n.Assert, n.Lambda, n.Comprehension, n.Unknown, n.Header, n.Declaration)
_PLAIN_TARGETS = (n.Variable, n.Field, n.Index)
_COMMUTATIVE = ("+", "*", "&", "|", "^")


def is_equivalent(old: n.Form, new: n.Form, enforces_types: bool) -> bool:
    """The forms are resolved."""
    values = _Values()
    try:
        return _Run(values, old, enforces_types).meaning() == _Run(values, new, enforces_types).meaning()
    except (TooLargeError, RecursionError):
        return False


class _Values:
    def __init__(self) -> None:
        self.logic = Conditions()
        self._numbers: dict[Hashable, Value] = {}
        self.choices: dict[Value, dict[Value, Condition]] = {}  # what the values are that depend on conditions
        self.literals: dict[Value, n.Literal] = {}
        self.true, self.false, self.null = (self.of(n.literal(one).head, None) for one in (True, False, None))

    def of(self, *key: Hashable) -> Value:
        return self._numbers.setdefault(key, len(self._numbers))

    def choice(self, options: Iterable[tuple[Value, Condition]], reach: Condition) -> Value:
        """The value that is each option under its condition, as far as that can hold within `reach`."""
        flat: dict[Value, Condition] = defaultdict(lambda: NEVER)
        for value, condition in options:
            for inner, when in self.choices.get(value, {value: ALWAYS}).items():
                if (when := self.logic.both(when, self.logic.both(condition, reach))) != NEVER:
                    flat[inner] = self.logic.either(flat[inner], when)
        if len(flat) == 1:
            return next(iter(flat))
        value = self.of("choice", frozenset(flat.items()))
        self.choices[value] = dict(flat)
        return value


class _Run:
    def __init__(self, values: _Values, form: n.Form, enforces_types: bool) -> None:
        self._values, self._logic, self._form, self._is_typed = values, values.logic, form, enforces_types
        self._reach, self._depth, self._helpers = ALWAYS, 0, 0
        self._variables = {_STATE: values.of("start", 0), _RESULT: values.null}
        self._exits: dict[_Exit, Condition] = defaultdict(lambda: NEVER)
        self._in_memory, self._slots = _in_memory(form), dict[str, int]()

    def meaning(self) -> Hashable:
        form = self._form
        if isinstance(form, n.Header):
            return self._part(form)
        if isinstance(form, n.Value):
            return self._part(form.declaration), self._type(form.type), form.value and self._part(form.value)
        signature: list[Hashable] = []
        for at, one in enumerate(form.parameters):
            name = one.variable.name if one.kind == "keyword" else ""
            signature.append((one.kind, name, one.default and self._part(one.default)))
            self._store(one.variable, self._values.of("parameter", at, self._type(one.variable.type)))
            signature.append(self._type(one.variable.type))
        around = self._part(form.declaration), self._type(form.result), form.is_abstract, form.is_constructor
        self._run(form.body)
        self._reach = ALWAYS
        return *signature, *around, self._get(_STATE), self._get(_RESULT)

    def _type(self, kind: Type) -> Hashable:
        """What a type says of behaviour. A class of the project may have been renamed."""
        if not self._is_typed:
            return None
        return *kind._replace(name="" if kind.path or kind.bits else kind.name)[:5], *map(self._type, kind.arguments)

    # Variables and the state

    def _get(self, name: str) -> Value:
        return self._values.choice([(self._variables.get(name, self._values.of("unset")), ALWAYS)], self._reach)

    def _set(self, name: str, value: Value) -> None:
        old = self._variables.get(name, self._values.of("unset")), self._logic.opposite(self._reach)
        self._variables[name] = self._values.choice([(value, self._reach), old], ALWAYS)

    def _act(self, *key: Hashable) -> Value:
        """An operation that may fail or change the state."""
        self._set(_STATE, value := self._values.of(*key, self._get(_STATE)))
        return value

    def _slot(self, variable: n.Variable) -> Hashable:
        name = variable.name
        return name if variable.is_shared else self._slots.setdefault(name, len(self._slots)), self._type(variable.type)

    def _store(self, variable: n.Variable, value: Value) -> None:
        if variable.name in self._in_memory:
            self._act("store", self._slot(variable), value)
        else:
            self._set(variable.name, value)

    @contextmanager
    def _under(self, condition: Condition) -> Iterator[None]:
        before, self._reach = self._reach, self._logic.both(self._reach, condition)
        yield
        self._reach = before

    # Statements

    def _run(self, node: Node) -> None:
        logic = self._logic
        match node:
            case _ if self._reach == NEVER:
                pass
            case n.Block(statements):
                for statement in statements:
                    self._run(statement)
            case n.If(arms, otherwise):
                done = NEVER
                for arm in arms:
                    holds = self._truth(arm.test) if arm.test else ALWAYS
                    with self._under(holds):
                        self._run(arm.body)
                        done = logic.either(done, self._reach)
                    self._reach = logic.unless(self._reach, holds)
                self._run(otherwise)
                self._reach = logic.either(done, self._reach)
            case n.Scope(label, body):
                self._run(body)
                self._join(("break", label, self._helpers))
            case n.Switch():
                self._switch(node)
            case n.Jump(kind, label):
                self._leave((kind, label, self._helpers))
            case n.Return(value):
                self._set(_RESULT, self._value(value) if value else self._values.null)
                self._leave(("return", "", self._helpers))
            case n.Throw():
                self._act(node.head, node.arity, *map(self._value, node.children()))
                self._leave(_THROW)
            case _:
                self._value(node)

    def _switch(self, switch: n.Switch) -> None:
        logic, entries = self._logic, list[Condition | None]()
        for arm in switch.arms:
            holds = self._truth(arm.test) if arm.test else NEVER
            entries.append(logic.both(self._reach, holds) if arm.test else None)
            self._reach = logic.unless(self._reach, holds)
        unmatched, self._reach = self._reach, NEVER
        for entry, arm in zip(entries, switch.arms, strict=True):
            self._reach = logic.either(self._reach, unmatched if entry is None else entry)
            self._run(arm.body)
        self._reach = logic.either(self._reach, NEVER if None in entries else unmatched)
        self._join(("break", switch.label, self._helpers))

    def _leave(self, exit: _Exit) -> None:
        self._exits[exit], self._reach = self._logic.either(self._exits[exit], self._reach), NEVER

    def _join(self, exit: _Exit) -> None:
        self._reach = self._logic.either(self._reach, self._exits.pop(exit, NEVER))

    # Regions

    def _part(self, node: Node, exits: set[_Exit] | None = None) -> Hashable:
        """What a part of a region does, from any state. The jumps out of it are added to `exits`."""
        saved = self._variables, self._exits, self._reach
        self._depth += 1
        self._variables = self._variables | {_STATE: self._values.of("start", self._depth), _RESULT: self._values.null}
        self._exits = defaultdict(lambda: NEVER)
        value = self._value(node) if isinstance(node, Expr) else None
        if value is None:
            self._run(node)
        taken, self._reach = {exit: when for exit, when in self._exits.items() if when != NEVER}, saved[2]
        meaning = value, self._get(_STATE), self._get(_RESULT), frozenset(taken.items())
        self._depth -= 1
        self._variables, self._exits, self._reach = saved
        if exits is not None:
            exits.update(taken)
        return meaning

    def _region(self, node: Node) -> Value:
        exits: set[_Exit] = set()
        value = self._act(node.head, node.arity, *(self._part(child, exits) for child in node.children()))
        own = (node.label, self._helpers) if isinstance(node, n.While | n.ForEach) else None
        for exit in sorted(one for one in exits if one[1:] != own or one[0] not in ("break", "continue")):
            if not isinstance(node, n.Lambda):
                is_taken = self._logic.test(self._values.of("exit", exit, value))
                with self._under(is_taken):
                    if exit[0] == "return":
                        self._set(_RESULT, self._values.of("result", value))
                    self._leave(exit)
                self._reach = self._logic.unless(self._reach, is_taken)
        return value

    # Expressions

    def _value(self, node: Node) -> Value:
        values = self._values
        match node:
            case n.Literal():
                number = values.of(node.head, self._type(node.type) if node.type.is_number else None)
                values.literals[number] = node
                return number
            case n.This() | n.Super() | n.Namespace():
                return values.of(node.head)
            case n.Variable(name):
                is_stored = name in self._in_memory
                return values.of("load", self._slot(node), self._get(_STATE)) if is_stored else self._get(name)
            case n.Field(n.This(), name) if self._is_typed:
                return values.of("own", name, self._type(node.type), self._get(_STATE))
            case n.Not() | n.Compare() if isinstance(node, n.Not) or self._is_total(node.left, node.right):
                holds = self._truth(node)
                return values.choice([(values.true, holds), (values.false, self._logic.opposite(holds))], self._reach)
            case n.Compare(">" | ">=" as relation, left, right):
                operands = self._value(left), self._value(right)
                return self._act(relation.replace(">", "<"), *reversed(operands))
            case n.Compare(relation, left, right):
                return self._act(relation, self._value(left), self._value(right))
            case n.Logical():
                return self._logical(node)
            case n.Choice(test, then, otherwise):
                holds, options = self._truth(test), []
                for branch, when in ((then, holds), (otherwise, self._logic.opposite(holds))):
                    with self._under(when):
                        options.append((self._converted(branch, node.type), when))
                return values.choice(options, self._reach)
            case n.Arithmetic():
                return self._arithmetic(node)
            case n.Assign():
                return self._assign(node)
            case n.Sequence(first, result):
                self._run(first)
                return self._value(result)
            case n.Inlined():
                return self._inlined(node)
            case n.Keyword(name, value):
                return values.of("keyword", name, self._value(value))
            case _ if isinstance(node, (*_REGIONS, n.Arm, n.Parameter)):
                return self._region(node)
        callee = (node.meaning, node.target and node.target.parameters) if isinstance(node, n.Call) else None
        return self._act(node.head, node.arity, callee if self._is_typed else None, *map(self._value, node.children()))

    def _is_total(self, *operands: Expr) -> bool:
        """Whether no operator but a division can fail on them, or have an effect."""
        return self._is_typed and all(one.type.is_primitive for one in operands)

    def _truth(self, node: Expr) -> Condition:
        logic = self._logic
        match node:
            case n.Not(operand):
                return logic.opposite(self._truth(operand))
            case n.Logical(operator, operands):
                undecided = ALWAYS
                for operand in operands:
                    with self._under(undecided):
                        holds = self._truth(operand)
                    undecided = logic.both(undecided, holds) if operator == "and" else logic.unless(undecided, holds)
                return undecided if operator == "and" else logic.opposite(undecided)
            case n.Compare(relation, left, right) if self._is_total(left, right):
                first, second = self._value(left), self._value(right)
                if relation in (">", ">="):
                    first, second = second, first
                if relation in ("<=", ">=") and left.type.is_whole and right.type.is_whole:  # which are never NaN
                    return logic.opposite(logic.test(self._values.of("<", second, first)))
                ordered = sorted((first, second)) if relation == "==" else (first, second)
                return logic.test(self._values.of(relation.replace(">", "<"), *ordered))
        return self._holds(self._value(node), node.type)

    def _holds(self, value: Value, kind: Type) -> Condition:
        options, holds = self._values.choices.get(value, {value: ALWAYS}), NEVER
        is_known = options.keys() <= {self._values.true, self._values.false}
        if not is_known and (kind.kind != "boolean" or kind.is_nullable):
            return self._logic.test(self._act("truth", value))
        for option, when in options.items():
            known = {self._values.true: ALWAYS, self._values.false: NEVER}.get(option)
            holds = self._logic.either(
                holds, self._logic.both(when, self._logic.test(option) if known is None else known)
            )
        return holds

    def _logical(self, node: n.Logical) -> Value:
        values, logic = self._values, self._logic
        if node.type.kind == "boolean":
            holds = self._truth(node)
            return values.choice([(values.true, holds), (values.false, logic.opposite(holds))], self._reach)
        options, undecided = [], ALWAYS
        for operand in node.operands:
            with self._under(undecided):
                value = self._value(operand)
                is_last = operand is node.operands[-1]
                holds = ALWAYS if is_last else self._holds(value, operand.type)
            decides = holds if is_last or node.operator == "or" else logic.opposite(holds)
            options.append((value, logic.both(undecided, decides)))
            undecided = logic.unless(undecided, decides)
        return values.choice(options, self._reach)

    def _arithmetic(self, node: n.Arithmetic) -> Value:
        first, *others = node.operands
        value, is_total = self._value(first), self._is_total(*node.operands) and not node.rounding
        if not others:
            return self._values.of(node.operator, value) if is_total else self._act(node.operator, value)
        for other in others:
            operands = value, self._value(other)
            if len(others) == 1 and (known := self._folded(node, operands)):
                value = self._value(known)
            elif is_total:
                value = self._values.of(
                    node.operator, *(sorted(operands) if node.operator in _COMMUTATIVE else operands)
                )
            else:
                value = self._act(node.operator, node.rounding, *operands)
        return value

    def _folded(self, node: n.Arithmetic, operands: Sequence[Value]) -> Expr | None:
        """The result of arithmetic on two known whole numbers."""
        known = tuple(
            one for value in operands if (one := self._values.literals.get(value)) and one.type.kind == "integer"
        )
        result = (
            folded(replace(node, operands=known), True) if len(known) == len(operands) and node.type.is_whole else None
        )
        return result if isinstance(result, n.Literal) else None

    def _converted(self, node: Expr, kind: Type) -> Value:
        """A value as it is once it is stored in that type."""
        value = self._value(node)
        if not self._is_typed or not (kind.bits or node.type.bits) or self._type(kind) == self._type(node.type):
            return value
        if kind.kind == node.type.kind == "boolean" and not (kind.is_nullable or node.type.is_nullable):
            return value
        key = "convert", self._type(kind), value
        return self._values.of(*key) if kind.is_primitive and node.type.is_primitive else self._act(*key)

    def _assign(self, node: n.Assign) -> Value:
        target, mode = node.target, node.mode
        if not isinstance(target, n.Variable):
            return self._store_outside(node)
        old = self._value(target) if mode == "after" else None
        value = self._converted(node.value, target.type)
        self._store(target, value := self._act("in place", value) if mode == "update" else value)
        return self._values.true if mode == "binds" else value if old is None else old

    def _store_outside(self, node: n.Assign) -> Value:
        """An assignment to a field, an item or several targets. A typed language finds the target first."""
        target = node.target
        if not isinstance(target, n.Field | n.Index):
            return self._act(node.head, self._value(node.value), self._part(target))
        parts = [*target.children(), node.value] if self._is_typed else [node.value, *target.children()]
        return self._act(node.head, target.head, target.arity, *map(self._value, parts))

    def _inlined(self, node: n.Inlined) -> Value:
        for binding in node.bindings:
            self._assign(binding)
        self._helpers += 1
        self._run(node.body)
        self._join(("return", "", self._helpers))
        self._helpers -= 1
        result = self._get(_RESULT)
        self._set(_RESULT, self._values.null)
        kinds = [one.value.type for one in node.body.all(n.Return) if one.value]
        is_converted = (
            self._is_typed and node.type.bits and any(promoted([one]) != promoted([node.type]) for one in kinds)
        )
        return self._act("convert", self._type(node.type), result) if is_converted else result


def _in_memory(form: n.Form) -> set[str]:
    """The variables whose values can't be followed from step to step, and so are part of the state."""
    uses = Counter(one.name for one in form.all(n.Variable))
    found = {one.name for one in form.all(n.Variable) if one.is_shared}
    for node in form.walk():
        if isinstance(node, n.Lambda | n.Comprehension | n.Unknown | n.Catch):
            found.update(one.name for one in node.all(n.Variable))
        elif isinstance(node, n.ForEach) or (
            isinstance(node, n.Assign) and not isinstance(node.target, _PLAIN_TARGETS)
        ):
            found.update(one.name for one in node.target.all(n.Variable))
        if isinstance(node, _REGIONS):
            assigned = {one.target.name for one in node.all(n.Assign) if isinstance(one.target, n.Variable)}
            if assigned - found:
                found |= assigned - {name for inner in node.walk() for name in _temporaries(inner, uses)}
    return found


def _temporaries(node: Node, uses: Counter[str]) -> Iterator[str]:
    """The variables that a block sets before it reads them, and that nothing outside it uses."""
    statements: Sequence[Node] = node.statements if isinstance(node, n.Block) else ()
    if isinstance(node, n.Inlined):
        statements = (*node.bindings, node.body)
    for at, statement in enumerate(statements):
        if isinstance(statement, n.Assign) and isinstance(target := statement.target, n.Variable):
            later = sum(one.name == target.name for rest in statements[at + 1 :] for one in rest.all(n.Variable))
            if later + 1 == uses[target.name]:
                yield target.name
