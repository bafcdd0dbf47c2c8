"""Mine functions that were renamed and not otherwise changed, as candidates for train/manifests/renames.tsv.

Git does most of the filtering: only small commits whose message speaks of names are diffed.
Most are changes of style. The manifest keeps those that were model-labelled as changes of meaning.
"""

import argparse
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.words import split_name
from clonelint.train.data.corpus import source_file
from clonelint.train.data.repositories import MANIFESTS, NOT_LIBRARY_CODE, Project, git_folder, read_manifest

ABOUT_NAMES = r"nam(e|ing)|mislead|misnomer|confus|clarif|plural|singular|typo|refactor|readab"
MOST_COMMITS, MOST_FILES, MOST_RENAMES = 3000, 20, 10  # of a project, and then of a commit

_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? .*\n((?:[-+].*\n)*)", re.MULTILINE)
_DECLARATION = re.compile(r"^([-+])\s*((?:async )?def |(?:public|protected|private|static) [^=(\n]* )(\w+)(\(.*)", re.M)


class Rename(NamedTuple):
    path: str
    old: str
    new: str
    line: int
    other_edits: list[int]  # the lines of the file where its other hunks start


def git(folder: Path, *arguments: str, feed: str = "") -> str:
    return subprocess.check_output(["git", "-C", str(folder), *arguments], input=feed.encode()).decode(errors="replace")


def small_commits(folder: Path, project: Project) -> list[str]:
    options = "--no-merges", "-i", "-E", f"--grep={ABOUT_NAMES}", f"--max-count={MOST_COMMITS}"
    listed = git(folder, "rev-list", *options, project.commit)
    changes = re.split(r"^(?=\w{40}$)", git(folder, "diff-tree", "--stdin", "-r", feed=listed), flags=re.MULTILINE)
    return [change[:40] for change in changes if 0 < change.count("\n:") <= MOST_FILES]


def renames_in(patch: str) -> Iterator[Rename]:
    for file in patch.split("\n--- a/")[1:]:
        path, hunks = file.partition("\n")[0], list(_HUNK.finditer(file))
        for hunk in hunks if not NOT_LIBRARY_CODE.search(path) else ():
            found = _DECLARATION.findall(hunk[3])
            if [sign for sign, *_ in found] == ["-", "+"]:
                (_, _, old, rest), (_, _, new, new_rest) = found
                if rest == new_rest and "".join(split_name(old)) != "".join(split_name(new)):
                    last_line = int(hunk[1]) + int(hunk[2] or 1) - 1  # the name's, unless the body was edited too
                    yield Rename(path, old, new, last_line, [int(one[1]) for one in hunks if one is not hunk])


def mine(project: Project, clones: Path) -> Iterator[tuple[object, ...]]:
    folder, pattern = git_folder(project, clones), "*.java" if project.language == "java" else "*.py"
    commits = "".join(f"{commit}\n" for commit in small_commits(folder, project))
    options = "--stdin", "-p", "-U0", "--diff-filter=M", "--format=%x00%H %P"
    for patch in git(folder, "diff-tree", *options, "--", pattern, feed=commits).split("\0")[1:]:
        commit, parent = patch[:40], patch[41:81]
        renames = {(one.old, one.new): one for one in renames_in(patch)}
        for path, old, new, line, other_edits in renames.values() if len(renames) <= MOST_RENAMES else ():
            file = source_file(path, project.language, git(folder, "show", f"{parent}:{path}").encode())
            for function in outline(parse(file.text, file.language)).functions:
                is_edited = any(line < edit <= function.last_line for edit in other_edits)
                if (function.line, function.name) == (line, old) and not (is_edited or function.stub):
                    yield project.repo, project.language, parent, commit, path, line, old, new


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of clones with their history, each named owner+name")
    parser.add_argument("--manifest", type=Path, default=MANIFESTS / "misnomers.tsv")
    arguments = parser.parse_args()
    print("repo", "language", "parent", "commit", "path", "line", "old", "new", sep="\t")
    for project in read_manifest(arguments.manifest):
        for row in mine(project, arguments.clones):
            print(*row, sep="\t", flush=True)


if __name__ == "__main__":
    main()
