#!/usr/bin/env python3
"""Score CLN201 on real Java/Python ports, and count its alarms between unrelated projects.

File names and header comments are hidden, because the labels were derived from the names.
`disguised_f1` is `port_f1` after the Python side lost its comments, docstrings and every name that it defines.
The last line of output is JSON.
"""

import argparse
import hashlib
import json
import re
from pathlib import Path
from statistics import mean
from typing import Any

import tree_sitter_python
from harness import library_code, scan
from tree_sitter import Language, Parser, Query, QueryCursor

from clonelint.languages import SUFFIXES
from clonelint.train.data.repositories import MANIFESTS, Project, files_of

HEADER = re.compile(rb'\A(?:\s+|(?:#|//)[^\n]*|/\*.*?\*/|""".*?""")*', re.DOTALL)
PYTHON = Language(tree_sitter_python.language())
TELLTALES = Query(
    PYTHON,
    """(comment) @comment (expression_statement . (string) @docstring .) (identifier) @name
    (function_definition name: (_) @defined) (class_definition name: (_) @defined)
    (parameters (identifier) @defined) (parameters (_ . (identifier) @defined))
    (assignment left: [(identifier) @defined (attribute attribute: (_) @defined)])
    (pattern_list (identifier) @defined) (for_statement left: (identifier) @defined)""",
)


def disguised(content: bytes) -> bytes:
    found = QueryCursor(TELLTALES).captures(Parser(PYTHON).parse(content).root_node)
    defined = {node.text or b"" for node in found.get("defined", [])} - {b"self", b"cls"}
    alias = {name: b"v%d" % number for number, name in enumerate(sorted(defined)) if not name.endswith(b"__")}
    edits = [(node, b"") for node in found.get("comment", [])] + [(node, b'""') for node in found.get("docstring", [])]
    edits += [(node, alias[node.text]) for node in found.get("name", []) if node.text in alias]
    for node, new in sorted(edits, key=lambda edit: -edit[0].start_byte):
        content = content[: node.start_byte] + new + content[node.end_byte :]
    return content


def without_header(content: bytes) -> bytes:
    """A generated file keeps the header that says so."""
    return content if re.search(rb"(?i)do not edit|generated", content[:1500]) else HEADER.sub(b"", content)


def reported_pairs(files: dict[str, bytes]) -> set[tuple[str, str]]:
    """(Java path, Python path) of each finding."""
    pairs = set()
    for finding in scan(files, "CLN201"):
        for related in finding["related"]:
            java, python = sorted([finding["path"], related["path"]], key=lambda path: path.endswith(".py"))
            if java.endswith(".java") and python.endswith(".py"):
                pairs.add((java, python))
    return pairs


def score(suite: dict[str, Any], clones: Path, disguise: bool = False) -> tuple[int, int, int]:
    """(right, reported, true) pairs; those labelled unsure count neither way."""
    files, real_path = {}, {}
    for suffix, language in SUFFIXES.items():
        side = suite[language]
        for path, content in files_of(Project(side["repo"], side["commit"], language, root=side["root"]), clones):
            hidden = f"{language}/f{hashlib.sha256(path.encode()).hexdigest()[:10]}{suffix}"
            content = without_header(content)
            files[hidden] = disguised(content) if disguise and language == "python" else content
            real_path[hidden] = path
    reported = {(real_path[java], real_path[python]) for java, python in reported_pairs(files)}
    reported -= {tuple(pair) for pair in suite["unsure"]}
    true = {tuple(pair) for pair in suite["pairs"]}
    return len(reported & true), len(reported), len(true)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="folder of git clones, each named owner+name")
    parser.add_argument("--suites", type=Path, default=MANIFESTS / "ports")
    parser.add_argument("--unrelated", type=Path, default=MANIFESTS / "corpus.tsv")
    args = parser.parse_args()

    rows, disguised_ports = [], []
    for path in sorted(args.suites.glob("*.json")):
        suite = json.loads(path.read_text(encoding="utf-8"))
        right, reported, true = score(suite, args.clones)
        rows.append((suite["kind"], right, reported, true))
        if suite["kind"] == "port":
            disguised_ports.append(score(suite, args.clones, disguise=True))
        print(f"{suite['suite']:24}{suite['kind']:13}{right:4} right of {reported:4} reported, {true:4} true")
    ports = [row[1:] for row in rows if row[0] == "port"]
    independent = [row[1:] for row in rows if row[0] == "independent"]
    summary = {
        "precision": sum(row[1] for row in rows) / max(1, sum(row[2] for row in rows)),
        "port_recall": mean(right / true for right, _, true in ports),
        "port_f1": mean(2 * right / (reported + true) for right, reported, true in ports),
        "disguised_f1": mean(2 * right / (reported + true) for right, reported, true in disguised_ports),
        "independent_recall": mean(right / true for right, _, true in independent),
        "unrelated_alarms": len(reported_pairs(library_code(args.clones, args.unrelated))),
    }
    print(json.dumps({key: round(value, 3) for key, value in summary.items()}))


if __name__ == "__main__":
    main()
