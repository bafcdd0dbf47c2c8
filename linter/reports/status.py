"""What `status` prints: the port's to-do list."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from clonelint.reports.escaping import printable, printable_path
from clonelint.reports.json import VERSION, of_remark
from clonelint.reports.report import Report
from clonelint.rules.finding import Location, Remark
from clonelint.rules.twins.ledger.progress import Ported

_HEADINGS = {
    "owed": "Owed",
    "unported": "Unported classes",
    "intended": "Different on purpose",
    "unreviewed": "Passed unreviewed",
    "unchecked": "Not checked",
    "drift": "Drift that is neither deferred nor accepted",
}
_LONGEST_LINE = 160

Shares = Mapping[str, Ported]  # by language


def as_text(report: Report, shares: Shares) -> str:
    lines = []
    for kind, remarks in _sections(report).items():
        lines.append(f"{_HEADINGS[kind]}: {len(remarks) or 'none'}")
        for remark in remarks:
            lines.append(f"  {_place(remark.places[0])}: {printable(remark.message)}")
            lines += [f"    {label}: {printable(text)}" for label, text in _details(kind, remark, report)]
    return "".join(f"{line}\n" for line in (*lines, *_shares(shares)))


def as_markdown(report: Report, shares: Shares) -> str:
    """Users' text is escaped, or stands in a code span, where it can't link to anything or mention anyone."""
    lines = []
    for kind, remarks in _sections(report).items():
        lines += [f"## {_HEADINGS[kind]} ({len(remarks)})", ""]
        for remark in remarks:
            pieces = printable(remark.message).split("`")
            message = "".join(_span(piece) if at % 2 else _escaped(piece) for at, piece in enumerate(pieces))
            lines.append(f"- {'[ ] ' * (kind in ('owed', 'unported'))}{_span(_place(remark.places[0]))}: {message}")
            lines += [
                f"  - {_escaped(label)}: {_span(printable(text))}" for label, text in _details(kind, remark, report)
            ]
        lines += [""] * bool(remarks)
    return "".join(f"{line}\n" for line in (*lines, "## Ported", "", *(f"- {line}" for line in _shares(shares))))


def as_json(report: Report, shares: Shares) -> str:
    lists = {kind: list(map(of_remark, remarks)) for kind, remarks in _sections(report).items()}
    ported = {language: share._asdict() for language, share in shares.items()}
    return json.dumps({"version": VERSION, **lists, "ported": ported}, indent=2) + "\n"


def _sections(report: Report) -> dict[str, Sequence[Remark]]:
    """The oldest first: by when it was deferred, and then by when it was committed."""
    remarks = sorted(report.remarks, key=lambda one: (one.date, [commit.date for commit in one.commits[:1]]))
    sections: dict[str, Sequence[Remark]] = {kind: [one for one in remarks if one.kind == kind] for kind in _HEADINGS}
    sections["drift"] = [Remark("owed", finding.places, finding.message) for finding in report.findings]
    return sections


def _details(kind: str, remark: Remark, report: Report) -> Iterator[tuple[str, str]]:
    if kind == "owed":
        for path in dict.fromkeys(place.path for place in remark.places):
            place = [one for one in remark.places if one.path == path][-1]  # the difference's line, or else the name's
            if (place.symbol or place.line > 1) and (line := report.lines(path)[place.line - 1 : place.line]):
                yield _place(place), line[0].strip()[:_LONGEST_LINE]
    yield from (("caused by", f"{commit.id} {commit.date} {commit.subject}") for commit in remark.commits)
    if remark.date:
        yield "deferred on" if kind == "owed" else "accepted on", remark.date
    if remark.reason:
        yield "reason", remark.reason


def _shares(shares: Shares) -> Iterator[str]:
    for language, (functions, ported) in shares.items():
        share = f" ({100 * ported // functions}%)" if functions else ""
        yield f"{language.title()}: {ported:,} of {functions:,} functions in the watched files have a twin{share}"


def _place(place: Location) -> str:
    return f"{printable_path(place.path)}:{place.line}"


def _escaped(text: str) -> str:
    return re.sub(r"[][\\`*_<>&|~#!@$:]", r"\\\g<0>", text)


def _span(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`" * bool(text)


FORMATS = {"text": as_text, "json": as_json, "markdown": as_markdown}
