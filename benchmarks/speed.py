"""Time clonelint beside flake8, pylint's duplicate-code and jscpd, as whole processes in one run.

    python benchmarks/speed.py CLONES

CLONES is a folder of git clones, as `clonelint train data` makes it. The tree is the library code of the manifest's
test projects, and the port is tyme. Each round runs every case once, so that a machine's moods touch all of them alike.
"""

import compileall
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import psutil
from editing import type_into
from rich.console import Console
from rich.table import Table
from scale import names, write_pair

import clonelint as package
from clonelint import models, rules
from clonelint.models.errors import ClonelintError
from clonelint.project.results.cache import FOLDER as CACHE_FOLDER
from clonelint.settings.locating import BASELINE
from clonelint.train.data.repositories import MANIFESTS, Project, files_of, library_paths, read_manifest

Files = Iterable[tuple[str, bytes]]

HOOK = "hook on one edited file"
PORT = (
    Project("6tail/tyme4j", "c614486df57ec2db0a68e686d17789fdb905a709", "java", root="src/main/java"),
    Project("6tail/tyme4py", "4f7f0dcc791889b49e810988fb36d701ac9174fd", "python"),
)
EDITED_TWIN = "python/tyme4py/jd/__init__.py", "0.5"  # a file of median size, and a number in one of its twins
DEBTS = 1000
PLAIN = ("--isolated", "--extend-ignore=CLN")  # flake8 without our own plugin, which would slow the peer down
PARTS = ("tree", "port", "debts")


class Case(NamedTuple):
    name: str
    command: list[str]
    folder: Path
    against: str = ""  # the case that its time is divided by
    target: float | None = None  # for that ratio
    prepare: Callable[[], object] = lambda: None
    is_slow: bool = False
    watch_memory: bool = False
    exit_codes: tuple[int, ...] = (0, 1)
    typed_into: Path | None = None  # if the command is a server: the file to edit


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # resident at the peak, in all of its processes together
    growth: float | None = None  # of a server's memory over its edits


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--manifest", type=click.Path(path_type=Path), default=MANIFESTS / "corpus.tsv")
@click.option("--rounds", type=click.IntRange(min=1), default=5, show_default=True)
@click.option("--slow-rounds", type=click.IntRange(min=0), default=1, show_default=True, help="For server and pylint.")
@click.option(
    "--scale", type=click.IntRange(min=0), default=10, show_default=True, help="The large tree's size; 0 for none."
)
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Time only this part of the cases.")
@click.option("--cpu", is_flag=True, help="Count processor time, for a busy machine. The server's case counts none.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
def main(
    clones: Path,
    manifest: Path,
    rounds: int,
    slow_rounds: int,
    scale: int,
    only: tuple[str, ...],
    cpu: bool,
    as_json: bool,
) -> None:
    parts, cases, sizes = only or PARTS, list[Case](), {}
    for part in (package, models, rules):  # as pip did flake8's. An editable install may have no bytecode.
        compileall.compile_dir(part.__path__[0], quiet=2)
    with tempfile.TemporaryDirectory() as scratch:
        tree, large = Path(scratch, "tree"), Path(scratch, "large")
        try:
            projects = read_manifest(manifest)
            if "port" in parts:
                sizes["port"] = write_tree(Path(scratch, "port"), port_code(clones))
                cases += port_cases(Path(scratch, "port"), Path(scratch, "watched"))
            if "debts" in parts:
                cases += debt_cases(Path(scratch, "paid"), Path(scratch, "owing"))
            if "tree" in parts:
                sizes["tree"] = write_tree(tree, library_code([p for p in projects if p.split == "test"], clones))
                cases += cases_on(tree)
            if scale and "tree" in parts:
                sizes["large"] = write_tree(large, scaled_code(projects, clones, tree, scale))
                hook = next(case for case in cases if case.name == HOOK)
                cases += large_cases(large, sizes["large"]["bytes"] / sizes["tree"]["bytes"], hook)
        except ClonelintError as error:
            raise click.ClickException(str(error)) from error
        timings: dict[str, list[Timing]] = {case.name: [] for case in cases}
        for number in range(rounds):
            for case in cases:
                if number < slow_rounds or not case.is_slow:
                    timings[case.name].append(timed(case, cpu))
                    click.echo(f"round {number + 1}: {case.name}: {timings[case.name][-1].seconds:.2f} s", err=True)
    report(cases, {name: runs for name, runs in timings.items() if runs}, sizes, as_json)


def library_code(projects: Iterable[Project], clones: Path) -> Files:
    for project in projects:
        for path, content in files_of(project, clones, library_paths):
            yield f"{project.folder_name}/{path}", content


def port_code(clones: Path) -> Files:
    for project in PORT:
        yield from (
            (f"{project.language}/{path}", content) for path, content in files_of(project, clones, library_paths)
        )


def scaled_code(projects: list[Project], clones: Path, tree: Path, scale: int) -> Files:
    """`scale` times the tree's bytes in each language. It is all different code, so the cache spares nothing."""
    for language, suffix in (("java", "java"), ("python", "py")):
        room = scale * sum(path.stat().st_size for path in tree.rglob(f"*.{suffix}"))
        chosen = sorted((p for p in projects if p.language == language), key=lambda project: project.split != "test")
        for path, content in library_code(chosen, clones):
            if room <= 0:
                break
            room -= len(content)
            yield path, content


def write_tree(root: Path, files: Files) -> dict[str, int]:
    """As a git work tree, which is where a hook runs."""
    size = {"files": 0, "lines": 0, "bytes": 0}
    for path, content in files:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)
        size["files"] += 1
        size["lines"] += content.count(b"\n")
        size["bytes"] += len(content)
    if not size["files"]:
        raise ClonelintError("the manifest's test projects hold no library code")
    for command in (["init", "--quiet"], ["-c", "core.safecrlf=false", "add", "--all", "--force"]):
        subprocess.run(["git", *command], cwd=root, check=True)
    return size


def cases_on(tree: Path) -> Iterator[Case]:
    clonelint, flake8 = required("clonelint"), required("flake8")
    python = sorted(tree.rglob("*.py"), key=lambda path: (path.stat().st_size, path))
    if not python:
        raise ClonelintError("the tree holds no Python for flake8 to check")
    typical = python[len(python) // 2]
    edited = str(typical.relative_to(tree))
    lint = [flake8, *PLAIN]

    yield Case("flake8 on the Python half", [*lint, "."], tree)
    yield Case("cold scan", [clonelint, "scan"], tree, "flake8 on the Python half", 0.5, partial(empty_cache, tree))
    yield Case("nothing changed", [clonelint, "scan"], tree, "flake8 on the Python half", 0.05)
    yield Case("flake8 on one file", [*lint, edited], tree)
    hook = [clonelint, "scan", "--hook", "--force-exclude", edited]
    yield Case(HOOK, hook, tree, "flake8 on one file", 1.8, partial(edit, typical))
    server = [clonelint, "server"]
    yield Case("server on one edit", server, tree, "flake8 on one file", 0.5, is_slow=True, typed_into=typical)
    yield Case("flake8 --version", [flake8, "--version"], tree)
    yield Case("clonelint --version", [clonelint, "--version"], tree, "flake8 --version", 1)
    if pylint := program("pylint"):
        files = [str(path.relative_to(tree)) for path in python]
        command = [pylint, f"--rcfile={os.devnull}", "--disable=all", "--enable=duplicate-code", "--exit-zero", *files]
        yield Case(
            "pylint duplicate-code on the Python half", command, tree, "cold scan", is_slow=True, exit_codes=(0,)
        )
    if jscpd := program("jscpd"):
        yield Case("jscpd", [jscpd, "--silent", "--format", "java,python", "."], tree, "cold scan", exit_codes=(0,))


def large_cases(tree: Path, times: float, hook: Case) -> Iterator[Case]:
    """The large tree holds the small one, so the hook gets the same file."""
    name, command = f"cold scan of {times:.1f} times the code", [required("clonelint"), "scan"]
    prepare = partial(empty_cache, tree)
    yield Case(name, command, tree, "cold scan", round(1.1 * times, 1), prepare, watch_memory=True)
    yield Case("hook in the large tree", hook.command, tree, HOOK, 2, partial(edit, tree / hook.command[-1]))


def port_cases(port: Path, watched: Path) -> Iterator[Case]:
    """Each case of `port` leaves the cache as the next one needs it. `watched` becomes a copy with a baseline."""
    clonelint, lint, whole = required("clonelint"), [required("flake8"), *PLAIN], "flake8 on the port's Python"
    shutil.copytree(port, watched)
    set_up(watched, [clonelint, "accept"], ["git", "add", "--all"])
    compare = [clonelint, "compare", "java", "python"]

    def start_anew() -> None:
        empty_cache(port)
        (port / BASELINE).unlink(missing_ok=True)

    path, number = EDITED_TWIN
    text = (watched / path).read_text(encoding="utf-8")

    def edit_twin() -> None:
        (watched / path).write_text(text.replace(number, f"0.{time.time_ns() % 10**9}", 1), encoding="utf-8")

    yield Case(whole, [*lint, "python"], port)
    yield Case("cold compare", compare, port, whole, 3.5, start_anew)
    yield Case("cached compare", compare, port, whole, 1)
    yield Case("first accept, after a compare", [clonelint, "accept"], port, whole, 2.5)
    yield Case("flake8 on the twin", [*lint, path], watched)
    hook = [clonelint, "scan", "--hook", "--force-exclude", path]
    yield Case("hook on an edited twin", hook, watched, "flake8 on the twin", 2, edit_twin, exit_codes=(1,))


def debt_cases(paid: Path, owing: Path) -> Iterator[Case]:
    """Two projects of the same pairs. In one, each pair but the hook's owes a port."""
    clonelint = required("clonelint")
    paid.mkdir()
    flags = [word for index in range(DEBTS + 1) for word in write_pair(paid, index, names(1, seed=index))]
    set_up(paid, ["git", "init", "--quiet"], [clonelint, "accept", *flags], ["git", "add", "--all"])
    shutil.copytree(paid, owing)
    for file in set(owing.glob("java/*")) - {owing / "java/Shop0.java"}:
        file.write_text(file.read_text(encoding="utf-8").replace(" > ", " >= "), encoding="utf-8")
    set_up(owing, [clonelint, "defer"], ["git", "add", "--all"])
    hook, none = [clonelint, "scan", "--hook", "--force-exclude", "python/shop0.py"], "hook with no debts"
    for tree in (paid, owing):
        set_up(tree, hook)
    yield Case(none, hook, paid, prepare=partial(edit, paid / hook[-1]), exit_codes=(0,))
    name = f"hook with {DEBTS:,} debts in other files"
    yield Case(name, hook, owing, none, 1.3, partial(edit, owing / hook[-1]), exit_codes=(0,))


def set_up(tree: Path, *commands: list[str]) -> None:
    for command in commands:
        timed(Case(" ".join(command[:2]), command, tree, exit_codes=(0,)), cpu=False)


def edit(path: Path) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\nEDIT = {time.time_ns()}\n")


def empty_cache(tree: Path) -> None:
    shutil.rmtree(tree / CACHE_FOLDER, ignore_errors=True)


def program(name: str) -> str | None:
    """Beside this Python, or else on the PATH."""
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    if not found:
        click.echo(f"{name} is not installed", err=True)
    return found


def required(name: str) -> str:
    if not (found := program(name)):
        raise ClonelintError("clonelint and flake8 must both be installed")
    return found


def timed(case: Case, cpu: bool) -> Timing:
    case.prepare()
    if case.typed_into:
        return Timing(*type_into(case.command, case.folder, case.typed_into))
    environment = {name: value for name, value in os.environ.items() if name != "CLONELINT_CACHE_DIR"}
    with tempfile.TemporaryFile() as errors:
        clock = time_of_children if cpu else time.perf_counter
        start = clock()
        process = subprocess.Popen(
            case.command, cwd=case.folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors
        )
        peak = max(resident_bytes(process), default=0) if case.watch_memory else 0
        process.wait()
        seconds = clock() - start
        errors.seek(0)
        said = errors.read().decode(errors="replace")
    if process.returncode not in case.exit_codes or "Traceback" in said:
        raise click.ClickException(f"{case.name} exited with {process.returncode}:\n{said}")
    return Timing(seconds, peak / 1e6)


def time_of_children() -> float:
    """The processor time of the processes that this one has waited for, and of theirs."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def resident_bytes(process: subprocess.Popen[bytes]) -> Iterator[int]:
    """Of it and its workers, until it ends. Looking for workers takes processor time from the scan, so that is rare."""
    parent = psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [parent, *parent.children(recursive=True)]
            for _ in range(20):
                if process.poll() is None:
                    yield sum(one.memory_info().rss for one in family)
                    time.sleep(0.05)


def report(
    cases: list[Case], timings: dict[str, list[Timing]], sizes: dict[str, dict[str, int]], as_json: bool
) -> None:
    medians = {name: statistics.median(run.seconds for run in runs) for name, runs in timings.items()}
    rows = [
        {
            "case": case.name,
            "runs": len(timings[case.name]),
            "seconds": round(medians[case.name], 3),
            "ratio": round(medians[case.name] / medians[case.against], 3) if case.against else None,
            "against": case.against or None,
            "target": case.target,
            "peak_mb": round(max(run.megabytes for run in timings[case.name])) or None,
            "growth_mb": (growth := timings[case.name][-1].growth) and round(growth, 1),
        }
        for case in cases
        if case.name in timings
    ]
    if as_json:
        click.echo(json.dumps({"cores": os.cpu_count(), **sizes, "cases": rows}, indent=2))
        return
    trees = "; ".join(f"{name}: {size['files']:,} files, {size['lines']:,} lines" for name, size in sizes.items())
    table = Table(*rows[0], caption=f"Medians on {os.cpu_count()} cores. {trees}")
    for row in rows:
        table.add_row(*("" if value is None else str(value) for value in row.values()))
    Console().print(table)


if __name__ == "__main__":
    main()
