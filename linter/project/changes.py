"""The lines that changed since a git revision, and the findings that touch them."""

import io
import os
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from clonelint.languages import SOURCE_SUFFIXES
from clonelint.languages.limits import largest
from clonelint.models.analysis import Analysis, Source, as_json
from clonelint.models.errors import ClonelintError
from clonelint.project import git
from clonelint.project.reading import UnreadableError, code_of
from clonelint.project.upstreams import name_of
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding
from clonelint.session import Session


def _spans(source: Source) -> dict[int, tuple[int, int]]:
    """The first and last line of each declaration, by the line of its name."""
    spans = {function.line: (function.first_line, function.last_line) for function in source.outline.functions}
    return spans | {declared.line: (declared.first_line, declared.last_line) for declared in source.outline.classes}


_SPANS = Analysis("spans", _spans, as_json(lambda spans: {int(line): span for line, span in spans.items()}))


class _Blob(NamedTuple):
    repository: str  # the folder of its submodule, or ""
    id: str


class Changes:
    """The work tree against the commit where the current branch left `revision`, as a pull request shows it.

    Texts are compared once they are decoded, so new line ends or a BOM change nothing.
    """

    def __init__(self, session: Session, revision: str) -> None:
        if not session.in_git:
            raise ClonelintError(f"--diff needs a git repository, and {session.root} is in none")
        self._session = session
        blobs = _blobs(session.root, "", _base(session.root, revision), session.named)
        self._deleted = {path for path in blobs if not session.exists(path)}
        suspected = [path for path in session.files if not name_of(path) and not self._is_blob(path, blobs.get(path))]
        before: dict[str, bytes] = {}
        for folder in {blob.repository for blob in blobs.values()}:
            known = [path for path in suspected if path in blobs and blobs[path].repository == folder]
            before.update(zip(known, _contents(session.root / folder, [blobs[p].id for p in known]), strict=True))
        changed = ((path, self._changed_lines(path, before.get(path))) for path in suspected)
        self.lines = {path: lines for path, lines in changed if lines}  # of each changed file

    def touching(self, findings: Sequence[Finding]) -> list[Finding]:
        """A finding is about all of the function or class that it stands on, on either side of a pair."""
        paths = {place.path for finding in findings for place in finding.places} & self.lines.keys()
        spans = self._session.store.results(_SPANS, paths)

        def is_touched(code: str, path: str, line: int, _column: int, symbol: str) -> bool:
            if path not in self.lines:
                return path in self._deleted
            span = spans.get(path, {}).get(line) if symbol else None
            if span is None and RULES[code].stands_on != "line":
                return True  # it is about the file as a whole
            return not self.lines[path].isdisjoint(range(span[0], span[1] + 1) if span else [line])

        return [one for one in findings if any(is_touched(one.code, *place) for place in one.places)]

    def _is_blob(self, path: str, blob: _Blob | None) -> bool:
        """Whether the file is byte for byte what git stored, which spares asking git for most files."""
        if blob is None:
            return False
        with suppress(UnreadableError):
            return git.blob_id(self._session.content(path), like=blob.id) == blob.id
        return False

    def _changed_lines(self, path: str, before: bytes | None) -> set[int]:
        try:
            new = self._session.text(path).split("\n")
        except UnreadableError:
            with suppress(UnreadableError):
                if before and before[: largest(path) + 1] == self._session.content(path):  # all that is read of it
                    return set()
            return {1}
        old: list[str] = []
        with suppress(UnreadableError):
            old = code_of(path, before).split("\n") if before else []
        changed: set[int] = set()
        for operation, _, _, start, stop in SequenceMatcher(None, old, new).get_opcodes():
            if operation != "equal":
                changed.update(range(start + 1, stop + 1) or [max(start, 1)])  # a deletion marks the line above it
        return changed


def _base(root: Path, revision: str) -> str:
    commit = git.ask(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if not commit:
        raise ClonelintError(f"--diff: can't find the revision `{revision}`; fetch it first")
    with suppress(git.GitError):  # a shallow clone may lack the common ancestor
        return git.run(root, "merge-base", commit, "HEAD").decode().strip()
    return commit


def _blobs(root: Path, folder: str, commit: str, named: Container[str]) -> dict[str, _Blob]:
    """The source files of a commit and of its submodules that are checked out, also under their new names."""
    blobs = {}
    for entry in os.fsdecode(git.run(root / folder, "ls-tree", "-r", "-z", commit)).split("\0")[:-1]:
        meta, path = entry.split("\t", 1)
        if meta.startswith("100") and (path.endswith(SOURCE_SUFFIXES) or folder + path in named):
            blobs[folder + path] = _Blob(folder, meta.split()[2])
        elif meta.startswith("160") and (root / folder / path / ".git").exists():
            with suppress(git.GitError):  # a shallow submodule may lack that commit: then all of it counts as new
                blobs |= _blobs(root, f"{folder}{path}/", meta.split()[2], named)
    renames = ((folder + old, folder + new) for old, new in _renames(root / folder, commit))
    return blobs | {new: blobs[old] for old, new in renames if old in blobs}


def _renames(root: Path, commit: str) -> Iterator[tuple[str, str]]:
    options = ("--cached", "--find-renames", "--diff-filter=R", "--name-status", "--ignore-submodules", "-z")
    fields = os.fsdecode(git.run(root, "diff-index", *options, commit, "--")).split("\0")
    return zip(fields[1::3], fields[2::3], strict=True)


def _contents(root: Path, blobs: list[str]) -> Iterator[bytes]:
    lacking = "--diff: git lacks that revision's files, as a partial clone does; clone without --filter"
    try:
        answers = io.BytesIO(git.run(root, "cat-file", "--batch", feed="".join(f"{blob}\n" for blob in blobs).encode()))
    except git.GitError as error:
        raise ClonelintError(f"{lacking} ({error})") from error
    for _ in blobs:
        size = answers.readline().split()[-1]
        if not size.isdigit():
            raise ClonelintError(lacking)
        yield answers.read(int(size) + 1)[:-1]
