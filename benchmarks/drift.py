"""Replay real commits of Java/Python ports, and count which of them drift stops.

A `port` changes behaviour on one side that the other needs too, and should be stopped. The others should pass: `local`
needs nothing of the other side, `catch-up` does what the other side already did, and `both` changes the two alike.
Before a catch-up with `behaviour` the twins really differed, and `compare` should have marked them. A port is lost if
it passes and `status` doesn't list it either. `apply` is the side whose half of the commit is replayed.

The cases, in drift.jsonl, drift-production.jsonl and drift-unseen.jsonl, are model-labelled.
The clones need their history. The last line of output is JSON.
"""

import argparse
import hashlib
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from harness import WORK, as_bytes, as_text, clonelint, kept, lay_out, scratch_project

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


def kept_versions(case: Case, clones: Path, work: Path) -> tuple[Files, Files]:
    """As `versions`, but the clone is read only once."""
    key = hashlib.sha256(json.dumps(case, sort_keys=True).encode()).hexdigest()[:16]
    before, after = kept(work / "drift" / f"{key}.json", lambda: list(map(as_text, versions(case, clones))))
    return as_bytes(before), as_bytes(after)


def divergence(case: Case) -> Counter[str]:
    """Whether `compare` marks the case's twins, and how many twins it marks in all."""
    report = clonelint("compare", *twin_files(case), "--format", "json")
    twins = [twin for pair in report["pairs"] for twin in pair["twins"]]
    marked = [twin for twin in twins if any(twin["differences"].values())]
    found = any(all(twin[side]["name"] == case[f"{side}_function"] for side in SIDES) for twin in marked)
    return Counter(divergences=1, found=int(found), twins=len(twins), marked=len(marked))


def replay(case: Case, before: Files, after: Files, options: argparse.Namespace) -> Counter[str]:
    """The current folder holds `before`, and is left with `after`. A case that goes wrong is printed."""
    Path(BASELINE).unlink(missing_ok=True)
    counts = divergence(case) if case.get("behaviour") and not options.quick else Counter()
    if not options.quick:
        clonelint("accept", "--select", "CLN201")
    clonelint("accept", "--pair", *twin_files(case))
    lay_out(after, before)
    findings = clonelint("scan", "--select", "CLN202,CLN203", "--drift", options.drift, "--format", "json")["findings"]
    counts.update({case["label"]: 1, f"{case['label']} stopped": int(bool(findings)), "findings": len(findings)})
    remarks = []
    if case["label"] == "port" and not findings:
        remarks = clonelint("status", "--format", "json")["unreviewed"]
        counts["lost"] = not remarks

    where = f"{case['label']:9}{case['repo']} {case['commit'][:10]} {case['apply']}: {case['why']}"
    if bool(findings) != (case["label"] == "port") or options.verbose:
        print(f"{'stopped' if findings else 'lost' if counts['lost'] else 'passed':9}{where}", flush=True)
        for one in (*findings, *remarks) if options.messages else ():
            print(f"    {one['path']}:{one['line']}: {one.get('code', 'unreviewed')} {one['message']}")
    if counts["divergences"] > counts["found"]:
        print(f"{'unmarked':9}{where}", flush=True)
    return counts


def is_chosen(case: Case, words: list[str]) -> bool:
    return not words or any(word in case["repo"] or case["commit"].startswith(word) for word in words)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of git clones, each named owner+name")
    parser.add_argument("--cases", type=Path, default=Path(__file__).with_suffix(".jsonl"))
    parser.add_argument("--only", nargs="+", default=[], help="parts of repositories' names, or commits' prefixes")
    parser.add_argument("--label", nargs="+", choices=LABELS, default=LABELS)
    parser.add_argument("--drift", choices=("logic", "any"), default="logic")
    parser.add_argument("--quick", action="store_true", help="watch only each case's own pair, and run no `compare`")
    parser.add_argument("--verbose", action="store_true", help="also print the cases that go right")
    parser.add_argument("--no-messages", dest="messages", action="store_false", help="print no findings")
    parser.add_argument("--work", type=Path, default=WORK, help="where each case's files are kept between runs")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    clones, work = options.clones.resolve(), options.work.resolve()
    cases = map(json.loads, options.cases.read_text(encoding="utf-8").splitlines())
    total: Counter[str] = Counter()
    present: Files = {}
    with scratch_project():
        for case in (case for case in cases if case["label"] in options.label and is_chosen(case, options.only)):
            before, after = kept_versions(case, clones, work)
            lay_out(before, present)
            total += replay(case, before, after, options)
            present = after

    def share(part: str, whole: str) -> float:
        return round(total[part] / max(1, total[whole]), 3)

    total["stopped"] = sum(total[f"{label} stopped"] for label in LABELS)
    total["others"] = sum(total[label] for label in LABELS[1:])
    total["others stopped"] = total["stopped"] - total["port stopped"]
    figures = {
        "cases": sum(total[label] for label in LABELS),
        "port_caught": share("port stopped", "port"),
        "port_lost": share("lost", "port"),
        **{f"{label.replace('-', '_')}_blocked": share(f"{label} stopped", label) for label in LABELS[1:]},
        "others_blocked": share("others stopped", "others"),
        "findings_per_block": share("findings", "stopped"),
        "divergences_found": share("found", "divergences"),
        "twins_marked": share("marked", "twins"),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
