"""The lines that changed since a git revision, and the findings that touch them."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from clonelint import analysis, git
from clonelint.languages import SUFFIXES
from clonelint.limits import LARGEST_FILE
from clonelint.models.errors import ClonelintError
from clonelint.project import Project
from clonelint.reading import UnreadableError, decode, language_of
from clonelint.rules.catalog import UNUSED_SUPPRESSION
from clonelint.rules.finding import Finding
from clonelint.silencing import sides_of


class Changes:
    """The work tree against the commit where the current branch left `revision`, as a pull request shows it.

    Texts are compared once they are decoded, so new line ends or a BOM change nothing.
    """

    def __init__(self, project: Project, revision: str) -> None:
        if not project.in_git:
            raise ClonelintError(f"--diff needs a git repository, and {project.root} is in none")
        self._project = project
        base = _base(project.root, revision)
        blobs = _blobs(project.root, base)
        self._deleted = {path for path in blobs if not os.path.lexists(project.root / path)}
        blobs |= {new: blobs[old] for old, new in _renames(project.root, base) if old in blobs}

        suspected = [path for path in project.files if not self._is_blob(path, blobs.get(path))]
        known = [path for path in suspected if path in blobs]
        before = dict(zip(known, _contents(project.root, [blobs[path] for path in known]), strict=True))
        changed = ((path, self._changed_lines(path, before.get(path))) for path in suspected)
        self.lines = {path: lines for path, lines in changed if lines}  # of each changed file

    def touching(self, findings: Iterable[Finding]) -> list[Finding]:
        """A finding is about all of the function or class that it stands on, on either side of a pair."""
        sides = [(finding, sides_of(finding)) for finding in findings]
        paths = sorted({path for _, places in sides for path, *_ in places} & self.lines.keys())
        (stored,) = self._project.derive_all([analysis.spans(paths)])
        spans = {path: analysis.read_spans(found) for path, found in stored.items()}

        def is_touched(code: str, path: str, line: int, symbol: str) -> bool:
            if path not in self.lines:
                return path in self._deleted
            span = spans.get(path, {}).get(line) if symbol else None
            if span is None and code != UNUSED_SUPPRESSION:
                return True  # it is about the file as a whole
            return not self.lines[path].isdisjoint(range(span[0], span[1] + 1) if span else [line])

        return [finding for finding, places in sides if any(is_touched(finding.code, *place) for place in places)]

    def _is_blob(self, path: str, blob: str | None) -> bool:
        """Whether the file is byte for byte what git stored, which spares asking git for most files."""
        if blob is None:
            return False
        with suppress(UnreadableError):
            return git.blob_id(self._project.content(path), like=blob) == blob
        return False

    def _changed_lines(self, path: str, before: bytes | None) -> set[int]:
        try:
            new = self._project.text(path).split("\n")
        except UnreadableError:
            with suppress(UnreadableError):
                if before and before[: LARGEST_FILE + 1] == self._project.content(path):  # all that is read of it
                    return set()
            return {1}
        old: list[str] = []
        with suppress(UnreadableError):
            old = decode(before, language_of(path)).split("\n") if before else []
        changed: set[int] = set()
        for operation, _, _, start, stop in SequenceMatcher(None, old, new).get_opcodes():
            if operation != "equal":
                changed.update(range(start + 1, stop + 1) or [max(start, 1)])  # a deletion marks the line above it
        return changed


def _base(root: Path, revision: str) -> str:
    try:
        commit = git.run(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").decode().strip()
    except git.GitError as error:
        raise ClonelintError(f"--diff: can't find the revision `{revision}`; fetch it first ({error})") from error
    with suppress(git.GitError):  # a shallow clone may lack the common ancestor
        return git.run(root, "merge-base", commit, "HEAD").decode().strip()
    return commit


def _blobs(root: Path, commit: str) -> dict[str, str]:
    listing = os.fsdecode(git.run(root, "ls-tree", "-r", "-z", commit)).split("\0")
    entries = (entry.split("\t", 1) for entry in listing if entry.startswith("100"))
    return {path: meta.split()[2] for meta, path in entries if path.endswith(tuple(SUFFIXES))}


def _renames(root: Path, commit: str) -> Iterator[tuple[str, str]]:
    options = ("--cached", "--find-renames", "--diff-filter=R", "--name-status", "--ignore-submodules", "-z")
    fields = os.fsdecode(git.run(root, "diff-index", *options, commit, "--")).split("\0")
    return zip(fields[1::3], fields[2::3], strict=True)


def _contents(root: Path, blobs: list[str]) -> Iterator[bytes]:
    lacking = ClonelintError("--diff: git lacks that revision's files, as a partial clone does; clone without --filter")
    try:
        answers = io.BytesIO(git.run(root, "cat-file", "--batch", feed="".join(f"{blob}\n" for blob in blobs).encode()))
    except git.GitError as error:
        raise lacking from error
    for _ in blobs:
        size = answers.readline().split()[-1]
        if not size.isdigit():
            raise lacking
        yield answers.read(int(size) + 1)[:-1]
