"""Replay real commits of Java/Python ports, and count which of them drift stops.

A `port` changes behaviour on one side that the other needs too, and should be stopped. The others should pass: `local`
needs nothing of the other side, `catch-up` does what the other side already did, and `both` changes the two alike.
Before a catch-up with `behaviour` the twins really differed, and `compare` should have marked them. A port is lost if
it passes and `status` doesn't list it either. `apply` is the side whose half of the commit is replayed.

The cases in drift.jsonl are model-labelled. The clones need their history. The last line of output is JSON.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from clonelint.models.syntax.outline import LanguageName
from clonelint.settings.locating import BASELINE
from clonelint.train.data.repositories import Project, files_of

Case = dict[str, Any]
Files = dict[str, bytes]

LABELS = ("port", "local", "catch-up", "both")
SIDES: tuple[LanguageName, ...] = ("java", "python")
# For speed, a project of more files keeps only the folders, and then the file names, of the touched files and twins.
NARROWINGS: tuple[tuple[int, Callable[[PurePosixPath], object]], ...] = (
    (40, lambda path: path.parent),
    (200, lambda path: path.stem),
)


def clonelint(project: Path, *arguments: str) -> Any:
    """What it prints as JSON, if that is asked for."""
    done = subprocess.run(
        [sys.executable, "-m", "clonelint", *arguments], cwd=project, capture_output=True, check=False
    )
    if done.returncode not in (0, 1):
        raise SystemExit(f"clonelint {arguments[0]} exited with {done.returncode}: {done.stderr.decode()}")
    return json.loads(done.stdout) if "json" in arguments else None


def twin_files(case: Case) -> list[str]:
    return [f"{side}/{case[f'{side}_file']}" for side in SIDES]


def versions(case: Case, clones: Path) -> tuple[Files, Files]:
    """The project's files before and after the case."""
    before: Files = {}
    after: Files = {}
    parent = f"{case['commit']}^"
    for side in SIDES:
        for files, commit in ((before, parent), (after, case["commit"] if case["apply"] in (side, "both") else parent)):
            source = Project(case["repo"], commit, side, root=case[side])
            files.update((f"{side}/{path}", content) for path, content in files_of(source, clones))
    concerned = twin_files(case) + [path for path in before | after if before.get(path) != after.get(path)]
    for most_files, trait in NARROWINGS:
        if len(before) > most_files:
            wanted = {trait(PurePosixPath(path)) for path in concerned}
            before, after = (
                {path: content for path, content in files.items() if trait(PurePosixPath(path)) in wanted}
                for files in (before, after)
            )
    return before, after


def lay_out(project: Path, files: Files) -> None:
    for stale in [path for side in SIDES for path in (project / side).rglob("*") if path.is_file()]:
        stale.unlink()
    for path, content in files.items():
        (project / path).parent.mkdir(parents=True, exist_ok=True)
        (project / path).write_bytes(content)


def divergence(case: Case, project: Path) -> Counter[str]:
    """Whether `compare` marks the case's twins, and how many twins it marks in all."""
    report = clonelint(project, "compare", *twin_files(case), "--format", "json")
    twins = [twin for pair in report["pairs"] for twin in pair["twins"]]
    marked = [twin for twin in twins if any(twin["differences"].values())]
    found = any(all(twin[side]["name"] == case[f"{side}_function"] for side in SIDES) for twin in marked)
    return Counter(divergences=1, found=int(found), twins=len(twins), marked=len(marked))


def replay(case: Case, clones: Path, project: Path, drift: str) -> Counter[str]:
    before, after = versions(case, clones)
    subprocess.run(["git", "init", "--quiet", project], check=True)
    (project / BASELINE).unlink(missing_ok=True)
    lay_out(project, before)
    counts = divergence(case, project) if case.get("behaviour") else Counter()
    clonelint(project, "accept", "--select", "CLN201")
    clonelint(project, "accept", "--pair", *twin_files(case))
    lay_out(project, after)
    findings = clonelint(project, "scan", "--select", "CLN202,CLN203", "--drift", drift, "--format", "json")["findings"]
    counts.update({case["label"]: 1, f"{case['label']} stopped": int(bool(findings)), "findings": len(findings)})
    if case["label"] == "port" and not findings:
        counts["lost"] = not clonelint(project, "status", "--format", "json")["unreviewed"]
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of git clones, each named owner+name")
    parser.add_argument("--cases", type=Path, default=Path(__file__).with_suffix(".jsonl"))
    parser.add_argument("--drift", choices=("logic", "any"), default="logic")
    options = parser.parse_args()

    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for case in map(json.loads, options.cases.read_text(encoding="utf-8").splitlines()):
            project = Path(scratch, case["repo"].replace("/", "+"))  # one a repository, so that its cache is reused
            counts = replay(case, options.clones, project, options.drift)
            total += counts
            where = f"{case['label']:9}{case['repo']} {case['commit'][:10]} {case['apply']}: {case['why']}"
            if bool(counts["findings"]) != (case["label"] == "port"):
                print(f"{'stopped' if counts['findings'] else 'passed':9}{where}", flush=True)
            if counts["divergences"] > counts["found"]:
                print(f"{'unmarked':9}{where}", flush=True)

    def share(part: str, whole: str) -> float:
        return round(total[part] / max(1, total[whole]), 3)

    total["stopped"] = sum(total[f"{label} stopped"] for label in LABELS)
    figures = {
        "cases": sum(total[label] for label in LABELS),
        "port_caught": share("port stopped", "port"),
        "port_lost": share("lost", "port"),
        **{f"{label.replace('-', '_')}_blocked": share(f"{label} stopped", label) for label in LABELS[1:]},
        "findings_per_block": share("findings", "stopped"),
        "divergences_found": share("found", "divergences"),
        "twins_marked": share("marked", "twins"),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
