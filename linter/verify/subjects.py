"""Which twins of a project can be run, why the others can't, and what must run so that they can."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from clonelint.models.twins.members import Member
from clonelint.session import Session
from clonelint.verify import binding
from clonelint.verify.calls import Subject, Twin
from clonelint.verify.catalog import Catalog, JavaClass
from clonelint.verify.harness.tracing import LINES_A_FILE
from clonelint.verify.names import key
from clonelint.verify.runtimes import Runtimes, absolute
from clonelint.verify.types import Name, Type

_NOT_RUN = {
    "closure": "it is local to another function",
    "field": "a field is compared as part of its object",
}
_DISPATCH = re.compile(r"\b(isinstance|type|hasattr)\(|^\s*match ", re.MULTILINE)  # on an argument's type


class Subjects:
    def __init__(
        self, session: Session, twins: Sequence[Twin], uncompared: Collection[Twin], runtimes: Runtimes
    ) -> None:
        """`uncompared` are the Java overloads beside the one that is most like Python's function."""
        self._session, self._runtimes, self.catalog = session, runtimes, Catalog(runtimes.workers)
        self._lines = cache(lambda path: session.text(path).split("\n"))
        self._numbers = {file.path: number for number, file in enumerate(runtimes.python_files)}
        self._files = {path: self._numbers[absolute(session, path)] for path in {twin.files[1] for twin in twins}}
        self._probes: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for number, (path, line) in enumerate(runtimes.build.probes):
            self._probes[str(path)].append((number, line))

        self.of: dict[Twin, Subject] = {}
        self.obstacles: dict[Twin, str] = {}
        self._load_python(twins)
        for twin in twins:
            try:
                self.of[twin] = self._bound(twin)
            except binding.UnboundError as error:
                self.obstacles[twin] = str(error)
        self._doubt_overloads(twins)
        self.all = [*self.of.values(), *self._constructors(twins)]
        self.texts = {one: (self.text(twin, 0), self.text(twin, 1)) for twin, one in self.of.items()}
        self.main_overloads = self._main_overloads(uncompared)  # by each of the others
        for other, main in self.main_overloads.items():
            other.is_outranked = not takes_part_of(other, main) and not _DISPATCH.search(self.texts[other][1])

    def text(self, twin: Twin, side: int) -> str:
        """From the member's name on."""
        member = twin.members[side]
        return "\n".join(self._lines(twin.files[side])[member.line - 1 : member.last_line])[member.column - 1 :]

    def code(self, twin: Twin) -> tuple[set[int], set[int]]:
        """Java's probes and Python's lines, numbered as coverage has them."""
        java, file = twin.members[0], self._files[twin.files[1]]
        function = self.catalog.functions.get((file, twin.members[1]))
        probes = self._probes[str(absolute(self._session, twin.files[0]))]
        return (
            {number for number, line in probes if java.first_line <= line <= java.last_line},
            {file * LINES_A_FILE + line for line in (function.lines if function else ())},
        )

    def lines_run(self, path: str, covered: Sequence[set[int]]) -> dict[int, bool]:
        """For each line of a file that holds a function's code: whether all of that is among the covered."""
        place = absolute(self._session, path)
        if (file := self._numbers.get(place)) is not None:
            return {line: file * LINES_A_FILE + line in covered[1] for line in self.catalog.code_lines(file)}
        found: dict[int, bool] = {}
        for probe, line in self._probes[str(place)]:
            found[line] = found.get(line, True) and probe in covered[0]
        return found

    def import_errors(self) -> dict[str, str]:
        return {path: error for path, file in self._files.items() if (error := self.catalog.import_errors.get(file))}

    def needed_by(self, wanted: Collection[Subject]) -> list[Subject]:
        """Those that make or change the objects that the wanted ones take."""
        makers = defaultdict(list)
        for subject in self.all:
            is_mutator = subject.has_receiver and subject.java.result.kind == "void"
            for made in _classes(subject.java.owner if is_mutator else subject.java.result):
                found = self.catalog.java_class(made)
                for name in found.supertypes if found else ():
                    makers[name].append(subject)
        needed, seen = list(wanted), set(wanted)
        for subject in needed:
            for name in (name for one in subject.parameters for name in _classes(one.type) if name in makers):
                own = makers.pop(name)
                # Methods of other classes would draw in the whole project, so they serve only if nothing else does.
                direct = [one for one in own if not one.has_receiver or one.java.owner.name == name]
                has_maker = any(not one.has_receiver and not one.is_private for one in direct)
                needed += (new := [one for one in (direct if has_maker else own) if one not in seen])
                seen.update(new)
        return needed[len(wanted) :]

    def _load_python(self, twins: Sequence[Twin]) -> None:
        members: dict[int, dict[Member, None]] = defaultdict(dict)
        votes: dict[str, Counter[Name]] = defaultdict(Counter)
        for twin in twins:
            (java, python), file = twin.members, self._files[twin.files[1]]
            members[file][python] = None
            if python.owner:
                is_namesake = key(java.owner.rpartition(".")[2]) == key(python.owner.rpartition(".")[2])
                votes[java.owner][Name(file, python.owner)] += len(twins) if is_namesake else 1
        self.catalog.load_python({file: list(own) for file, own in members.items()})
        self.catalog.class_twins.update((owner, own.most_common(1)[0][0]) for owner, own in votes.items())

    def _owner(self, twin: Twin) -> JavaClass:
        path = absolute(self._session, twin.files[0])
        name = self._runtimes.java_files[path].binary_name(twin.members[0].owner)
        error = self._runtimes.build.errors.get(path)
        if (error and error.is_fatal) or not (owner := self.catalog.java_class(name)):
            raise binding.UnboundError(
                "it didn't compile" if error else f"it doesn't load ({self.catalog.java_errors[name]})"
            )
        return owner

    def _bound(self, twin: Twin) -> Subject:
        file, (java, python) = self._files[twin.files[1]], twin.members
        if why := _NOT_RUN.get(java.kind) or _NOT_RUN.get(python.kind):
            raise binding.UnboundError(why)
        if java.name == "hashCode":
            raise binding.UnboundError("hash codes needn't agree")
        if java.name == "main" and java.is_function:
            raise binding.UnboundError("it is a program's entry point")
        owner = self._owner(twin)
        if file in self.catalog.import_errors:
            raise binding.UnboundError("its module doesn't import")
        return binding.bind(twin, owner, file, self.text(twin, 0), self.catalog)

    def _doubt_overloads(self, twins: Sequence[Twin]) -> None:
        """Python has one function for several of Java's, and may have ported only one of them."""
        arities = defaultdict(list)
        for twin in twins:
            arities[twin.files[1], twin.members[1]].append(_arity(twin.members[0]))
        for twin, subject in self.of.items():
            if len(own := arities[twin.files[1], twin.members[1]]) > 1:
                has_rival = own.count(_arity(twin.members[0])) > 1
                subject.is_sure &= all(
                    key(one.name) == key(one.python_name) and (one.annotation or not has_rival)
                    for one in subject.parameters[subject.has_receiver :]
                )

    def _main_overloads(self, uncompared: Collection[Twin]) -> dict[Subject, Subject]:
        mains = {(one.python, one.java.name): one for twin, one in self.of.items() if twin not in uncompared}
        others = (one for twin, one in self.of.items() if twin in uncompared)
        return {one: main for one in others if (main := mains.get((one.python, one.java.name)))}

    def _constructors(self, twins: Sequence[Twin]) -> Iterator[Subject]:
        """Of the classes in the twins' files, where no twins make their objects."""
        made = {
            one.java.owner.name for one in self.of.values() if one.java.kind == "constructor" and not one.is_private
        }
        by_file = defaultdict(list)
        for twin in twins:
            by_file[twin.files[0]].append(twin.members[0].owner)
        for path, owners in by_file.items():
            file = self._runtimes.java_files[absolute(self._session, path)]
            nested = re.findall(r"\b(?:class|record)\s+(\w+)", file.text)
            for owner in dict.fromkeys([*owners, *nested, *(f"{file.path.stem}.{name}" for name in nested)]):
                name = file.binary_name(owner)
                if name not in made and self.catalog.python_class(owner) and (found := self.catalog.java_class(name)):
                    yield from binding.constructors(found, self.catalog)


def takes_part_of(overload: Subject, main: Subject) -> bool:
    """Whether it only leaves out some of the other's parameters, as Python does with default arguments."""
    return not Counter(overload.java.parameters) - Counter(main.java.parameters)


def _arity(java: Member) -> int:
    return 0 if "()" in java.symbol else java.symbol.count(",") + 1


def _classes(type: Type) -> Iterator[str]:
    if type.kind == "object" and not type.name.startswith("java."):
        yield type.name
    for one in type.of:
        yield from _classes(one)
