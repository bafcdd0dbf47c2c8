"""What the slip model learns from: a sample of each project's files, and its real fixes."""

import random
from collections import ChainMap, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint.models.syntax.outline import Module
from clonelint.train.data import fixes
from clonelint.train.data.corpus import is_handwritten
from clonelint.train.data.repositories import Texts, library_paths
from clonelint.train.names.slips.snapshots import Snapshot

_OTHER_SHARE = 0.1  # of a sample: tests, examples and vendored code


class File(NamedTuple):
    snapshot: Snapshot
    path: str
    module: Module


class Fix(NamedTuple):
    before: File
    after: File
    last_line: int  # of the function
    fixed_last_line: int


class Material(NamedTuple):
    project: str  # as "owner/name"
    files: list[File]
    fixes: list[Fix]


def file_of(snapshot: Snapshot, path: str) -> File:
    return File(snapshot, path, snapshot.source(path).outline)


def fix_of(snapshot: Snapshot, path: str, fixed_text: str, last_line: int, fixed_last_line: int) -> Fix:
    """The rest of the project stays as it was before the fix."""
    fixed = Snapshot(ChainMap({path: fixed_text}, snapshot.texts))  # type: ignore[arg-type]
    return Fix(file_of(snapshot, path), file_of(fixed, path), last_line, fixed_last_line)


def read_material(clones: Path, size: int) -> Iterator[Material]:
    """Each repository of the manifest of fixes. The corpus's train projects among them give `size` files."""
    commits, corpus = defaultdict(list), {project.repo: project for project in fixes.sampled_projects()}
    for commit in fixes.commits():
        commits[commit.before.repo].append(commit)
    for repo, listed in commits.items():
        files = _sample(Snapshot(Texts(corpus[repo], clones)), size, random.Random(repo)) if repo in corpus else []
        mended = [
            fix_of(Snapshot(Texts(one.before, clones)), one.path, Texts(one.after, clones).read(one.path), *one.lines)
            for one in listed
        ]
        yield Material(repo, files, mended)


def _sample(snapshot: Snapshot, size: int, rng: random.Random) -> list[File]:
    def some(paths: Sequence[str], most: int) -> list[str]:
        return rng.sample(paths, len(paths))[:most]

    library = library_paths(list(snapshot.reachable))
    paths = some(library, size) + some(sorted(set(snapshot.reachable) - set(library)), int(size * _OTHER_SHARE))
    return [file_of(snapshot, path) for path in sorted(paths) if is_handwritten(snapshot.texts[path])]
