"""A file's code at one time, now or as it was accepted, made ready for the differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from clonelint.models.twins.form import NOTHING, Term
from clonelint.models.twins.members import Member, Record
from clonelint.rules.twins.flows import idioms
from clonelint.rules.twins.flows.flow import Context, Flow, flow_of, resolved

Signatures = Mapping[tuple[str, int], list[str]]  # parameters, by a function's name and how many arguments it gets

_LARGEST_HELPER, _LARGEST_CONSTANT = 300, 60  # terms
_IDLE = Term("function", "", (Term("list"), Term("block")))
_LITERALS = ("number", "string", "constant")


class Version:
    """Members go by their symbols. Making a flow raises TooLargeError."""

    def __init__(
        self,
        symbols: Iterable[str],
        form: Callable[[str], Term | None],
        has_twin: Callable[[str], bool],
        words: Counter[str],
        renamed: Mapping[str, str] | None = None,
        signatures: Signatures | None = None,
    ) -> None:
        """`words` and `renamed` are as in the differ's `Context`. `signatures` are those of other files."""
        self.symbols, self.form, self._has_twin = symbols, form, has_twin
        self._words, self._renamed, self._signatures = words, renamed or {}, signatures or {}
        self._flows: dict[tuple[str, bool], Flow] = {}
        self._constants: dict[tuple[str, bool], Term | None] = {}
        self.followed: dict[str, set[str]] = defaultdict(set)  # the members whose code is in each one's flow
        self._helpers: set[str] = set()

    @cached_property
    def _named(self) -> dict[str, list[Record]]:
        """By name, and by owner with a dot after it."""
        named = defaultdict(list)
        for record in (Record(symbol, "") for symbol in self.symbols):
            named[record.name].append(record)
            named[f"{record.owner}."].append(record)
        return named

    def flow(self, symbol: str, is_exact: bool = False) -> Flow:
        """Of a member that has a form. A constant or a field is a function that sets it."""
        if (symbol, is_exact) not in self._flows:
            record, form = Record(symbol, ""), self.form(symbol)
            assert form
            start = self._start(record, form)
            form = form if form.kind == "function" else _IDLE
            self._flows[symbol, is_exact] = flow_of(form, self._context(record, is_exact), is_exact, start)
        return self._flows[symbol, is_exact]

    def start(self, owner: str) -> Flow:
        """How a class's objects start out: by its constructor, or else by its fields' own values."""
        members = self._named[f"{owner}."]
        for record in members:
            if _is_constructor(record) and (form := self.form(record.symbol)) and not forwarding(record, form):
                return self.flow(record.symbol)
        fields = [one for record in members for one in self._setting(record)]
        return flow_of(_IDLE, self._context(Record(f"{owner}.", ""), False), False, fields)

    def is_followed(self, symbol: str) -> bool:
        """Whether its code is in a flow that has been made."""
        return symbol in self._helpers

    def _start(self, record: Record, form: Term) -> list[Term]:
        """What comes before its own code: a constructor's fields, and the defaults that shorter overloads pass."""
        if form.kind != "function":
            return self._setting(record)
        start, parameters = [], form.parts[0].parts
        for other in self._named[record.name]:
            call = other.title == record.title and other != record and forwarding(other, self.form(other.symbol))
            if call and len(call.parts) - 1 == len(parameters):
                given = zip(parameters, call.parts[1:], strict=True)
                start += [Term("default", "", (p.parts[0], v), v.span) for p, v in given if v.kind in _LITERALS]
        if _is_constructor(record) and not forwarding(record, form):
            assigned = {idioms.key(term.parts[0].label) for term in form.walk() if term.kind == "assign"}
            fields = [one for one in self._named[f"{record.owner}."] if idioms.key(one.name) not in assigned]
            fields = [one for one in fields if not one.name.isupper() and not self._has_twin(one.symbol)]
            self.followed[record.symbol].update(one.symbol for one in fields if self._setting(one))
            start += [setting for one in fields for setting in self._setting(one)]
        return start

    def _setting(self, record: Record) -> list[Term]:
        form = self.form(record.symbol) if "(" not in record.symbol else None
        if not form or form.kind != "value" or form.parts[0] == NOTHING:
            return []
        target, value = Term("field", record.name, (Term("self"),), form.span), form.parts[0]
        return [Term("assign", "", (target, value), (form.span[0], max(form.span[1], value.span[1])))]

    def _context(self, user: Record, is_exact: bool) -> Context:
        def helper(call: Term) -> Term | None:
            if not (found := self._callee(call, user)) or found == user.symbol or self._has_twin(found):
                return None
            symbol, form = found, self.form(found)
            assert form
            if not _can_be_followed(form, call.label):
                return None
            self.followed[user.symbol].add(symbol)
            self._helpers.add(symbol)
            return form

        def parameters(call: Term) -> list[str]:
            symbol = self._callee(call, user) if call.parts[0].kind in ("self", "nothing") else None
            form = self.form(symbol) if symbol else None
            return (
                [one.parts[0].label for one in form.parts[0].parts]
                if form
                else self._signatures.get((call.label, len(call.parts) - 1), [])
            )

        return Context(
            lambda name: self._constant(name, user, is_exact),
            helper,
            self._renamed,
            self._words,
            parameters,
            _is_constructor(user),
        )

    def _callee(self, call: Term, user: Record) -> str | None:
        """The one function of the file that a call can mean."""
        found = [one for one in self._in_reach(call.label, user) if not _is_constructor(one)]
        fitting = [one.symbol for one in found if (form := self.form(one.symbol)) and _fits(call, form)]
        return fitting[0] if len(fitting) == 1 else None

    def _in_reach(self, name: str, user: Record) -> Sequence[Record]:
        """Those of the nearest class around the user that has any, or else all of that name."""
        found, owner = self._named.get(name, []), user.owner
        while owner and all(one.owner != owner for one in found):
            owner = owner.rpartition(".")[0]
        return [one for one in found if one.owner == owner] or found

    def _constant(self, name: str, user: Record, is_exact: bool) -> Term | None:
        if not name.isupper() or len(found := self._in_reach(name, user)) != 1:
            return None
        if (key := (found[0].symbol, is_exact)) not in self._constants:
            self._constants[key] = None  # meanwhile, in case it is defined by itself
            form = self.form(found[0].symbol)
            if form and form.kind == "value" and sum(1 for _ in form.walk()) <= _LARGEST_CONSTANT:
                value = resolved(form.parts[0], self._context(found[0], is_exact), is_exact)
                if value.kind in _LITERALS and value.label != "null":
                    self._constants[key] = value._replace(note=idioms.key(self._renamed.get(name, name)))
                elif value != NOTHING and not self._has_twin(found[0].symbol) and _is_small(value):
                    self._constants[key] = value
        return self._constants[key]


def _is_small(value: Term) -> bool:
    return sum(1 for _ in value.walk()) <= _LARGEST_CONSTANT and (value.kind != "list" or bool(value.parts))


def _can_be_followed(helper: Term, name: str) -> bool:
    """Not if it is large, a stub for others to override, a generator, or calls itself."""
    terms = list(helper.walk())
    yields = sum((term.kind == "yield") - (term.kind == "collect") for term in terms)
    is_recursive = any(term[:2] == ("call", name) and term.parts[0].kind in ("self", "nothing") for term in terms)
    is_stub = [statement.kind for statement in helper.parts[1].parts] in ([], ["throw"])
    uses = Counter(term.label for term in terms if term.kind == "variable")
    is_hook = any(uses[one.parts[0].label] == 1 for one in helper.parts[0].parts) and len(helper.parts[1].parts) == 1
    return len(terms) <= _LARGEST_HELPER and not (yields or is_recursive or is_stub or is_hook)


def _fits(call: Term, form: Term) -> bool:
    if form.kind != "function" or any(trait.label == "decorator" for trait in form.parts[2:]):
        return False
    parameters = form.parts[0].parts
    needed = sum(len(one.parts) == 1 for one in parameters)
    return not any(one.label for one in parameters) and needed <= len(call.parts) - 1 <= len(parameters)


def _is_constructor(record: Record) -> bool:
    return record.name in ("__init__", record.owner.rpartition(".")[2])


def forwarding(record: Record, form: Term | None) -> Term | None:
    """The call of another overload, if that is all that it does."""
    if not form or form.kind != "function" or len(form.parts[1].parts) != 1:
        return None
    (call,) = form.parts[1].parts
    call = call.parts[0] if call.kind == "return" and call.parts else call
    return (
        call
        if call.kind == "call" and call.parts[0].kind == "self" and call.label in (record.name, "__init__")
        else None
    )


def signatures_of(forms: Iterable[tuple[str, Term]]) -> Signatures:
    """Of members with their symbols. A name whose functions disagree has none."""
    found: dict[tuple[str, int], list[str]] = {}
    for symbol, form in forms:
        record, parameters = Record(symbol, ""), form.parts[0].parts if form.kind == "function" else ()
        name = record.owner.rpartition(".")[2] if _is_constructor(record) else record.name
        names = [one.parts[0].label for one in parameters] * (not any(one.label for one in parameters))
        for count in range(max(2, sum(len(one.parts) == 1 for one in parameters)), len(names) + 1):
            found[name, count] = names if found.get((name, count), names)[:count] == names[:count] else []
    return found


def words_of(members: Iterable[Member]) -> Counter[str]:
    """How many of them have or use each name, by its key."""
    names = (
        {idioms.key(token) for token in (one.name, *one.code.split(" ")) if token.isidentifier()} for one in members
    )
    return Counter(name for own in names for name in own)
