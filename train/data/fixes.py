"""Real slips, model-labelled: commits that mended one (fixes.tsv), and alarms on the corpus that were read (slips.tsv).

Training reads them from the clones, since it looks names up in the rest of each project.
"""

import csv
from functools import cache
from typing import NamedTuple

from clonelint.train.data.repositories import MANIFESTS, Project, read_manifest


class Commit(NamedTuple):
    before: Project
    after: Project
    path: str
    lines: tuple[int, int]  # the function's last, before and after


def commits() -> list[Commit]:
    return [
        Commit(
            Project(row["repo"], row["parent"], row["language"]),
            Project(row["repo"], row["commit"], row["language"]),
            row["path"],
            (int(row["last_line"]), int(row["fixed_last_line"])),
        )
        for row in _rows("fixes")
    ]


def sampled_projects() -> list[Project]:
    """The corpus's train projects that have a fix."""
    repos = {row["repo"] for row in _rows("fixes")}
    return [one for one in read_manifest(MANIFESTS / "corpus.tsv") if one.split == "train" and one.repo in repos]


def projects() -> list[Project]:
    return [*sampled_projects(), *(version for commit in commits() for version in (commit.before, commit.after))]


@cache
def read_alarms() -> dict[tuple[str, str, int], str]:
    """By a function's repository, file and line: the token that is wrong, or "" if the alarm was harmless."""
    return {(row["repo"], row["path"], int(row["line"])): row["wrong"] for row in _rows("slips")}


def _rows(manifest: str) -> list[dict[str, str]]:
    lines = (MANIFESTS / f"{manifest}.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", restval=""))
