"""A file's earlier versions, as far as git has them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from clonelint.project import git
from clonelint.rules.finding import Commit

MOST_COMMITS = 40  # of one file


def versions(file: Path) -> Iterator[tuple[Commit, bytes | None]]:
    """The commits that changed it, the newest first, each with its content, or with None if it deleted the file."""
    folder = next(folder for folder in file.parents if folder.is_dir())
    path = f"./{file.relative_to(folder).as_posix()}"
    with suppress(git.GitError):
        options = (f"--max-count={MOST_COMMITS}", "--encoding=UTF-8", "--format=%x00%h%x00%cs%x00%s%x00")
        fields = git.run(folder, "rev-list", *options, "HEAD", "--", f":(literal){path}", is_top=False).split(b"\0")
        for at in range(1, len(fields), 4):
            commit = Commit(*(field.decode(errors="replace") for field in fields[at : at + 3]))
            answer = git.run(folder, "cat-file", "--batch", feed=os.fsencode(f"{commit.id}:{path}\n"), is_top=False)
            header, _, content = answer.partition(b"\n")
            yield commit, None if header.endswith(b"missing") else content[:-1]
