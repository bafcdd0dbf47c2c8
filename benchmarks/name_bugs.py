#!/usr/bin/env python3
"""Score the name rules on real bugs from git histories. The last line of output is JSON.

caught           share of the bugs with a finding inside the function, in the commit before the fix
alarms_on_fixed  share with a finding inside the same function after the fix
offered          share of the bugs that were caught whose finding has a repair
mended           share of those repairs that give the very line that the fix committed

name_bugs.tsv has bodies that were mended, and misnamed.tsv names that were changed. Both are model-labelled.
No training or calibration may use the fixes or renames of their repositories.
A commit that the clones lack is fetched from GitHub.
"""

import argparse
import csv
import json
from collections import defaultdict
from pathlib import Path, PurePosixPath
from statistics import mean
from typing import Any

from harness import scan

from clonelint.train.data.repositories import Project, clone, files_of

NEIGHBOURS = 40  # other files of the same folder, which may hold a supertype

Case = dict[str, str]
Finding = dict[str, Any]


def folder_of(case: Case, commit: str, clones: Path) -> dict[str, bytes]:
    path = PurePosixPath(case["path"])
    project = Project(case["repo"], case[commit], case["language"], root=str(path.parent))
    clone(project, clones)

    def chosen(names: list[str]) -> list[str]:
        return [path.name, *sorted(name for name in names if "/" not in name and name != path.name)[:NEIGHBOURS]]

    return {str(path.with_name(name)): content for name, content in files_of(project, clones, chosen)}


def findings(cases: list[Case], folders: list[dict[str, bytes]], lines: str, level: str) -> list[Finding | None]:
    """For each case, the finding inside its function."""
    files = {f"case{at}/{path}": content for at, folder in enumerate(folders) for path, content in folder.items()}
    paths = [f"case{at}/{case['path']}" for at, case in enumerate(cases)]
    found = {(one["path"], one["line"]): one for one in scan(files, "CLN1", f"--sensitivity={level}", *paths)}

    def inside(path: str, first: str, last: str) -> Finding | None:
        return next((found[path, line] for line in range(int(first), int(last) + 1) if (path, line) in found), None)

    return [inside(path, *case[lines].split("-")) for path, case in zip(paths, cases, strict=True)]


def mends(fix: dict[str, Any], before: bytes, after: bytes) -> bool:
    line = before.decode(errors="replace").split("\n")[fix["line"] - 1]
    mended = line[: fix["column"] - 1] + fix["text"] + line[fix["end_column"] - 1 :]
    return mended.split() in map(str.split, after.decode(errors="replace").split("\n"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", type=Path, help="folder of git clones, each named owner+name")
    parser.add_argument("--cases", type=Path, default=Path(__file__).with_suffix(".tsv"))
    parser.add_argument("--sensitivity", default="quiet")
    args = parser.parse_args()
    cases = list(csv.DictReader(args.cases.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    before, after = ([folder_of(case, commit, args.clones) for case in cases] for commit in ("parent", "commit"))
    caught = findings(cases, before, "lines", args.sensitivity)
    alarms = findings(cases, after, "fixed_lines", args.sensitivity)

    hits, repairs = defaultdict(list), []
    for case, found, old, new in zip(cases, caught, before, after, strict=True):
        for group in (case["kind"], case["language"]):
            hits[group].append(found is not None)
        if found and "fix" in found:
            repairs.append(mends(found["fix"], old[case["path"]], new[case["path"]]))
        print(f"{case['repo']} {case['commit'][:10]}: {found['message'] if found else 'missed ' + case['function']}")
    print(", ".join(f"{group} {sum(found)}/{len(found)}" for group, found in sorted(hits.items())))
    summary = {
        "caught": mean(map(bool, caught)),
        "alarms_on_fixed": mean(map(bool, alarms)),
        "offered": len(repairs) / max(1, sum(map(bool, caught))),
        "mended": mean(repairs or [0]),
    }
    print(json.dumps({key: round(value, 3) for key, value in summary.items()}))


if __name__ == "__main__":
    main()
