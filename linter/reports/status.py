"""What `status` prints."""

import json

from clonelint.reports.escaping import printable
from clonelint.reports.json import VERSION, of_remark
from clonelint.reports.report import Report

_HEADINGS = {
    "owed": "Owed",
    "intended": "Different on purpose",
    "unreviewed": "Passed unreviewed",
    "unchecked": "Not checked",
}


def as_text(report: Report) -> str:
    lines = []
    for kind, heading in _HEADINGS.items():
        remarks = [remark for remark in report.remarks if remark.kind == kind]
        lines.append(f"{heading}: {len(remarks) or 'none'}")
        lines += [printable(f"  {one.places[0].path}:{one.places[0].line}: {one.message}") for one in remarks]
    return "".join(f"{line}\n" for line in lines)


def as_json(report: Report) -> str:
    lists = {kind: [of_remark(remark) for remark in report.remarks if remark.kind == kind] for kind in _HEADINGS}
    return json.dumps({"version": VERSION, **lists}, indent=2) + "\n"


FORMATS = {"text": as_text, "json": as_json}
