"""A Java file and a Python file hold the same logic.

Such twins must be changed together, and nothing in either language says so. A fix that reaches one side leaves the
bug in the other.

    java/Trie.java:12:14: CLN201 `Trie` has the same logic as `Trie` in py/trie.py:3

If they are meant to stay in step, run `clonelint accept`: the pair is then watched, and reported again only when it
drifts. `clonelint compare` shows them side by side.

A Siamese model compares every file, class and large function by its syntax tree and by its words and literals, so it
also finds a class that became part of a module, a port with new names, and some independent versions of an
algorithm. The other side is searched for in the whole project, whichever paths were named, but never across a folder
that the setting `keep-apart` lists. Licence headers, data holders and tables of constants are no clones by themselves.
Within a port, two classes of one name whose members agree are a pair, however little logic they have. A test is never
paired with library code.
"""

from collections.abc import Iterator, Sized
from itertools import chain

from clonelint.models.analysis import Need, as_json
from clonelint.models.sides import SIDES, Files
from clonelint.rules.clones.clone import Clone, revived
from clonelint.rules.clones.finder import embeddings, mixed_islands, sketches
from clonelint.rules.finding import Finding
from clonelint.rules.rule import Project, Rule
from clonelint.rules.twins.pairing.files import twin_files, watched_trees
from clonelint.rules.twins.pairing.namesakes import ROLLS

_FEW = 500  # files of the project, for each that is named


def _needs(project: Project) -> Iterator[Need]:
    for paths in mixed_islands(project):
        if _is_hook(project, paths):
            project.expect_excerpts(embeddings(project))
            project.expect_excerpts(ROLLS)
        yield from (Need(analysis, paths, in_passing=True) for analysis in (embeddings(project), ROLLS))


def _is_hook(project: Project, paths: Sized) -> bool:
    """Then the search costs less than telling that nothing changed."""
    return len(project.named) * _FEW < len(paths)


def _check(project: Project) -> Iterator[Finding]:
    """A pair stands on its first file, unless only the other was asked about."""
    if not (islands := mixed_islands(project)):
        return

    def search() -> list[Clone]:
        if len(islands) > 1:
            sketches(project, chain(*islands))  # at once, so that workers start and the cache is written once
        return [clone for paths in islands for clone in twin_files(project, paths, project.named)]

    paths = list(chain(*islands))
    given = [embeddings(project).key, list(map(len, islands)), sorted(project.named), sorted(watched_trees(project))]
    is_hook = _is_hook(project, paths)
    for clone in search() if is_hook else project.remembered(RULE.code, paths, given, search, as_json(revived)):
        here, there = clone.places if clone.places[0].path in project.named else clone.places[::-1]
        own, file = f"`{here.symbol}`" if here.symbol else "This file", project.shown(there.path)
        message = f"{own} has the same logic as {f'`{there.symbol}` in {file}:{there.line}' if there.symbol else file}"
        if clone.functions:
            message += f" (matching: {', '.join(f'`{ours}` and `{theirs}`' for ours, theirs in clone.functions)})"
        yield Finding(*here[:3], RULE.code, message, clone.confidence, (there,), here.symbol)


def files_of(project: Project, clone: Finding) -> Files:
    return Files(
        *sorted((place.path for place in clone.places), key=lambda path: SIDES.index(project.language_of(path)))
    )


def _is_settled(project: Project, clone: Finding) -> bool:
    """A pair that is recorded under these very paths spares following the baseline's files."""
    files = files_of(project, clone)
    return files in project.once(_recorded_pairs, project) or files in project.settled_pairs()


def _recorded_pairs(project: Project) -> set[Files]:
    return {pair.files for pair in project.baseline.pairs}


RULE = Rule(
    "CLN201",
    "cross-language-clone",
    "A Java file and a Python file hold the same logic.",
    __doc__,
    _check,
    "two files",
    _needs,
    is_conclusive=lambda project: project.is_whole or bool(mixed_islands(project)),
    is_settled=_is_settled,
)
