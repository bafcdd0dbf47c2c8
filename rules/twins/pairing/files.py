"""Which Java and Python files are twins. `scan`, `accept` and `compare` all ask here."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from operator import eq
from pathlib import PurePosixPath

from clonelint.models.sides import Files
from clonelint.models.words import split_name
from clonelint.rules.clones.clone import Clone
from clonelint.rules.clones.finder import clones_among
from clonelint.rules.rule import Project
from clonelint.rules.twins.pairing.namesakes import ROLLS, Namesakes

Trees = tuple[str, str]  # the two folders at which the paths of a Java file and a Python file part

_TEST_WORDS = frozenset({"test", "tests"})


def twin_files(project: Project, paths: Sequence[str], wanted: Collection[str], is_port: bool = False) -> list[Clone]:
    """The pairs among `paths` with a wanted file on either side. No verdict depends on which files are wanted.

    They are the clone model's pairs, and classes of one name whose members agree. The model passes over code with
    little logic, and a name alone may be chance. So namesakes count only between two trees that hold a port: the
    caller says so with `is_port`, or the baseline watches a pair there, or the model pairs two namesakes there.
    """
    clones, namesakes = _like_with_like(project, clones_among(project, paths, wanted)), Namesakes(project, paths)
    found = _like_with_like(project, namesakes.of({*wanted, *(files.java for files in clones)}))
    ports = set(map(trees_of, found)) if is_port else watched_trees(project) | _ports(clones, namesakes)
    if not ports.issuperset(map(trees_of, found)) and (unasked := namesakes.java_files().difference(wanted)):
        ports |= _ports(_like_with_like(project, clones_among(project, paths, unasked)), namesakes)
    found = {files: clone for files, clone in found.items() if trees_of(files) in ports}

    # The model also pairs a class with its twin's siblings, which are built alike.
    placed = {(files.java, trees_of(files)) for files in found}
    for files, clone in clones.items():
        if (files.java, trees_of(files)) not in placed or namesakes.share_a_name(files):
            found[files] = clone
    return [clone for files, clone in sorted(found.items()) if files.java in wanted or files.python in wanted]


def files_in(clone: Clone) -> Files:
    return Files(clone.places[0].path, clone.places[1].path)


def trees_of(files: Files) -> Trees:
    java, python = (path.split("/")[:-1] for path in files)
    depth = 1 + len(list(takewhile(bool, map(eq, java, python))))
    return "/".join(java[:depth]), "/".join(python[:depth])


def watched_trees(project: Project) -> set[Trees]:
    return {trees_of(pair.files) for pair in project.baseline.pairs}


def is_test(path: str, has_tests: bool) -> bool:
    """By its folder. A file's own name needs tests in it too, since `ChiSquareTest` may be a library's class."""
    *folders, name = PurePosixPath(path).with_suffix("").parts
    return not _TEST_WORDS.isdisjoint(folders) or (has_tests and not _TEST_WORDS.isdisjoint(split_name(name)))


def _ports(pairs: Iterable[Files], namesakes: Namesakes) -> set[Trees]:
    return {trees_of(files) for files in pairs if namesakes.share_a_name(files)}


def _like_with_like(project: Project, clones: Iterable[Clone]) -> dict[Files, Clone]:
    """A test is no twin of library code, though it shares its words."""
    pairs = {files_in(clone): clone for clone in clones}
    rolls = project.results(ROLLS, {path for files in pairs for path in files})
    tests = {path for path, own in rolls.items() if is_test(path, own.has_tests)}
    return {files: clone for files, clone in pairs.items() if (files.java in tests) == (files.python in tests)}
