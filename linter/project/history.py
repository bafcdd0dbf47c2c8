"""A file's earlier versions, as far as git has them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from clonelint.models.twins.stored import Revision
from clonelint.project import git
from clonelint.rules.finding import Commit

MOST_COMMITS = 40  # of one file


def versions(file: Path) -> Iterator[tuple[Commit, bytes | None]]:
    """The commits that changed it, the newest first, each with its content, or with None if it deleted the file."""
    folder, path = _located(file)
    with suppress(git.GitError):
        options = (f"--max-count={MOST_COMMITS}", "--encoding=UTF-8", "--format=%x00%h%x00%cs%x00%s%x00")
        fields = git.run(folder, "rev-list", *options, "HEAD", "--", f":(literal){path}", is_top=False).split(b"\0")
        for at in range(1, len(fields), 4):
            commit = Commit(*(field.decode(errors="replace") for field in fields[at : at + 3]))
            yield commit, content_at(file, commit.id)


def content_at(file: Path, commit: str) -> bytes | None:
    """None if that commit lacks the file, or the clone lacks the commit."""
    folder, path = _located(file)
    with suppress(git.GitError):
        return git.run(folder, "cat-file", "blob", f"{commit}:{path}", is_top=False)
    return None


def head(folder: Path) -> Revision | None:
    """The commit that is checked out there."""
    with suppress(git.GitError):
        time, commit = git.run(folder, "rev-list", "-1", "--timestamp", "HEAD", "--", is_top=False).decode().split()
        return Revision(commit[:12], int(time))
    return None


def is_behind(folder: Path, now: Revision, other: Revision) -> bool:
    """Whether `other` follows the commit that is checked out. If the clone lacks it, their times must tell."""
    try:
        git.run(folder, "merge-base", "--is-ancestor", now.commit, other.commit, is_top=False)
    except git.GitError as error:
        if error.status != 1 and now.time == other.time:  # then only a clone with all its history must have it
            return git.run(folder, "rev-parse", "--is-shallow-repository", is_top=False).strip() == b"false"
        return error.status != 1 and now.time < other.time
    return True


def _located(file: Path) -> tuple[Path, str]:
    """The nearest folder that exists, and the file's path from there."""
    folder = next(folder for folder in file.parents if folder.is_dir())
    return folder, f"./{file.relative_to(folder).as_posix()}"
