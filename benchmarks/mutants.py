"""Edit one side of real ports' twins, and count the edits that are stopped, unreviewed and silent.

plain        plants one slip: a changed token, or a dropped, moved or re-indented statement. It should be stopped.
after-fix    plants the same slips, after one guard was added to both twins with no `accept` since.
refactoring  keeps behaviour, so a stop is needless.

A few slips are equivalent, so read the silent ones. Each edit is judged as an unsaved buffer, in the whole port, with
only its own pair of files watched. For speed, those two files lose the functions that the twins don't name, unless
--whole is given. The twins are listed once, by `compare`, and kept in the work folder, so that a seed gives the same
edits from release to release. The last line of output is JSON.
"""

import argparse
import difflib
import hashlib
import json
import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from edits import Edit, Function, edited, functions_by_line, ported_guard, trimming
from harness import WORK, as_bytes, as_text, clonelint, kept, lay_out, scratch_project
from mutations import MUTATIONS, Variants
from refactorings import REFACTORINGS

from clonelint import engine
from clonelint.models.sides import SIDES
from clonelint.session import Session
from clonelint.settings.locating import BASELINE
from clonelint.train.data.repositories import Project, files_of

Kind = Callable[[Function], Variants]

_ANTLR = "antlr/antlr4", "6a15cc32dea4e1ec4aa2abbdc90e1b54cf288c58"
_DIFF_MATCH_PATCH = "google/diff-match-patch", "62f2e689f498f9c92dbc588c58750addec9b1654"
PORTS = {
    "antlr4": (
        Project(*_ANTLR, "java", root="runtime/Java/src"),
        Project(*_ANTLR, "python", root="runtime/Python3/src"),
    ),
    "diff-match-patch": (
        Project(*_DIFF_MATCH_PATCH, "java", root="java/src"),
        Project(*_DIFF_MATCH_PATCH, "python", root="python3"),
    ),
    "tyme": (
        Project("6tail/tyme4j", "c614486df57ec2db0a68e686d17789fdb905a709", "java", root="src/main/java"),
        Project("6tail/tyme4py", "4f7f0dcc791889b49e810988fb36d701ac9174fd", "python", root="."),
    ),
}
MODES: Mapping[str, Sequence[Kind]] = {"plain": MUTATIONS, "after-fix": MUTATIONS, "refactoring": REFACTORINGS}
OUTCOMES = ("stopped", "unreviewed", "silent")
_DRIFT = frozenset({"CLN202", "CLN203"})
_DRAWS = 12  # from one pair of twins in a row, so that several edits share an `accept`
_TRIES = 100  # for each edit that is wanted, before a port is taken to have no more


class Twins(NamedTuple):
    """Each field holds Java's part first."""

    paths: tuple[str, ...]
    functions: tuple[Function, ...]
    symbols: tuple[str, ...]
    neighbours: tuple[tuple[Function, ...], ...]  # all the functions of each file


class Mutant(NamedTuple):
    number: int
    kind: str
    twins: Twins
    side: int
    edits: list[Edit]


def twins_of(files: Mapping[str, bytes], work: Path) -> list[Twins]:
    """The current folder holds the files."""
    key = hashlib.sha256(json.dumps(as_text(files), sort_keys=True).encode()).hexdigest()[:16]
    pairs = kept(work / "twins" / f"{key}.json", lambda: clonelint("compare", *SIDES, "--format", "json")["pairs"])
    functions = cache(lambda side, path: functions_by_line(side, files[path]))
    found = []
    for pair in pairs:
        for twin in sorted(pair["twins"], key=lambda twin: [twin[side]["line"] for side in SIDES]):
            java, python = (functions(side, pair[side]).get(twin[side]["line"]) for side in SIDES)
            if java and python:
                symbols = tuple(twin[side]["symbol"] for side in SIDES)
                neighbours = tuple(tuple(functions(side, pair[side]).values()) for side in SIDES)
                found.append(Twins(tuple(pair[side] for side in SIDES), (java, python), symbols, neighbours))
    return found


def drawn(twins: Sequence[Twins], kinds: Sequence[Kind], seed: int, tries: int) -> Iterator[Mutant]:
    """A function and a kind at random, and then one of the ways to make that edit there, if there is any."""
    chance, seen = random.Random(seed), set[object]()
    order = random.Random(seed).sample(twins, len(twins))  # the same in each mode
    for chosen in islice((one for one in cycle(order) for _ in range(_DRAWS)), tries):
        side, kind = chance.randrange(len(SIDES)), chance.choice(kinds)
        if variants := list(kind(function := chosen.functions[side])):
            key = chosen.paths[side], *(edits := chance.choice(variants))
            if key not in seen and function.parses_after(edits):
                seen.add(key)
                yield Mutant(len(seen), kind.__name__, chosen, side, edits)


class Trial:
    """Two twins whose files were just accepted, in the current folder."""

    def __init__(self, twins: Twins, is_whole: bool) -> None:
        self._twins, self._guards = twins, ported_guard(*twins.functions)
        self._cuts = [
            [] if is_whole else trimming(*side) for side in zip(twins.functions, twins.neighbours, strict=True)
        ]
        for side, path in enumerate(twins.paths):
            Path(path).write_bytes(self._content(side, []))
        Path(BASELINE).unlink(missing_ok=True)
        clonelint("accept", "--pair", *twins.paths)
        self._session = Session(twins.paths, jobs=1)

    def judge(self, mutant: Mutant, mode: str) -> tuple[str, list[str]]:
        """The outcome, and the messages."""
        edits: list[list[Edit]] = [[], []]
        if mode == "after-fix":
            if not self._guards:
                return "no room for a fix", []
            if self._fix[0] == "stopped":
                return "fix stopped", self._fix[1]
            edits = [[guard] for guard in self._guards]
        edits[mutant.side] += mutant.edits
        return self._scan(edits)

    def restore(self) -> None:
        for path, function in zip(self._twins.paths, self._twins.functions, strict=True):
            Path(path).write_bytes(function.content)

    @cached_property
    def _fix(self) -> tuple[str, list[str]]:
        return self._scan([[guard] for guard in self._guards or ()])

    def _content(self, side: int, edits: Sequence[Edit]) -> bytes:
        return edited(self._twins.functions[side].content, [*self._cuts[side], *edits])

    def _scan(self, edits: Sequence[Sequence[Edit]]) -> tuple[str, list[str]]:
        for side, path in enumerate(self._twins.paths):
            if (buffer := self._content(side, edits[side]) if edits[side] else None) != self._session.buffers.get(path):
                self._session.changed(path, buffer)
        scan = engine.scan(self._session, codes=_DRIFT, everywhere=True)
        if scan.findings:
            return "stopped", [f"{finding.code} {finding.message}" for finding in scan.findings]
        messages = [remark.message for remark in scan.remarks if remark.kind in ("unreviewed", "unchecked")]
        return "unreviewed" if messages else "silent", messages


def show(port: str, mode: str, mutant: Mutant, outcome: str, messages: Sequence[str]) -> None:
    twins, side = mutant.twins, mutant.side
    print(f"{outcome:12}{mode} {port} #{mutant.number} {mutant.kind} {twins.paths[side]} {twins.symbols[side]}")
    content = twins.functions[side].content
    before, after = (one.decode(errors="replace").splitlines() for one in (content, edited(content, mutant.edits)))
    for line in (*islice(difflib.unified_diff(before, after, n=0, lineterm=""), 2, None), *messages):
        print(f"    {line}", flush=True)


def run(port: str, files: Mapping[str, bytes], count: int, options: argparse.Namespace) -> Counter[tuple[str, ...]]:
    """The outcomes, counted by mode and kind."""
    counts: Counter[tuple[str, ...]] = Counter()
    with scratch_project():
        lay_out(files, {})
        twins, by_twins = twins_of(files, options.work), defaultdict(list)
        for mode in options.mode:
            for mutant in islice(drawn(twins, MODES[mode], options.seed, count * _TRIES), count):
                if not options.only or {mutant.kind, str(mutant.number)} & set(options.only):
                    by_twins[mutant.twins].append((mode, mutant))
        for chosen, mutants in by_twins.items():
            trial = Trial(chosen, options.whole)
            for mode, mutant in mutants:
                outcome, messages = trial.judge(mutant, mode)
                counts[mode, mutant.kind, outcome] += 1
                wrong = ("stopped",) if mode == "refactoring" else ("unreviewed", "silent", "fix stopped")
                if outcome in (wrong if options.show is None else options.show):
                    show(port, mode, mutant, outcome, messages)
            trial.restore()
    return counts


def files_of_port(name: str, clones: Path, work: Path) -> dict[str, bytes]:
    def extract() -> dict[str, str]:
        files = ((f"{side.language}/{path}", one) for side in PORTS[name] for path, one in files_of(side, clones))
        return as_text({path: content for path, content in files if "test" not in path.lower()})

    return as_bytes(kept(work / "ports" / f"{name}.json", extract))


def files_of_folders(folders: Sequence[Path]) -> dict[str, bytes]:
    return {
        f"{side}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for side, folder, pattern in zip(SIDES, folders, ("*.java", "*.py"), strict=True)
        for path in sorted(folder.rglob(pattern))
    }


def shares(counts: Counter[tuple[str, ...]], mode: str, kind: str | None = None) -> dict[str, float]:
    own: Counter[str] = Counter()
    for (its_mode, its_kind, outcome), count in counts.items():
        own[outcome] += count * (its_mode == mode and kind in (None, its_kind))
    total = sum(own[outcome] for outcome in OUTCOMES)
    fixes = {"fixes_stopped": own["fix stopped"]} if mode == "after-fix" else {}
    return {"edits": total, **{outcome: round(own[outcome] / max(1, total), 3) for outcome in OUTCOMES}, **fixes}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path, nargs="?", help="a folder of git clones, each named owner+name")
    parser.add_argument("--port", nargs="+", choices=PORTS, default=list(PORTS))
    parser.add_argument(
        "--folders", nargs=2, type=Path, metavar=("JAVA", "PYTHON"), help="another port, in their place"
    )
    parser.add_argument("--mode", nargs="+", choices=MODES, default=["plain"])
    parser.add_argument("--count", type=int, default=170, help="edits of each port, in each mode")
    parser.add_argument("--whole", action="store_true", help="keep all the functions of the two files")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", help="of those edits, the ones with these kinds or numbers")
    parser.add_argument("--show", nargs="*", choices=OUTCOMES, help="the outcomes to print, if not the wrong ones")
    parser.add_argument("--work", type=lambda path: Path(path).resolve(), default=WORK, help="kept between runs")
    options = parser.parse_args()
    if not options.clones and not options.folders:
        parser.error("give the folder of clones, or --folders")
    return options


def main() -> None:
    options = parse_options()
    warnings.simplefilter("ignore", SyntaxWarning)  # about the ports' own code
    total: Counter[tuple[str, ...]] = Counter()
    lines = []
    for port in ["folders"] if options.folders else options.port:
        files = (
            files_of_folders(options.folders) if options.folders else files_of_port(port, options.clones, options.work)
        )
        counts = run(port, files, options.count, options)
        lines += [f"{mode:12}{port:20}{shares(counts, mode)}" for mode in options.mode]
        total += counts
    kinds = [f"{mode:12}{kind:20}{shares(total, mode, kind)}" for mode, kind in sorted({key[:2] for key in total})]
    print(*kinds, *lines, json.dumps({mode: shares(total, mode) for mode in options.mode}), sep="\n")


if __name__ == "__main__":
    main()
