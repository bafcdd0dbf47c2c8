"""The linter as a function."""

import os
from collections.abc import Iterable
from pathlib import Path

from clonelint import engine
from clonelint.reports.report import Report
from clonelint.rules.finding import Finding
from clonelint.session import Session

_Path = str | os.PathLike[str]


def scan(
    paths: _Path | Iterable[_Path] = ".",
    *,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] | None = None,
    sensitivity: str | None = None,
    drift: str | None = None,
    config: _Path | None = None,
    baseline: bool = True,
    cache: bool = True,
    jobs: int | None = None,
) -> list[Finding]:
    """What `clonelint scan` reports on the same paths, in the same order. It prints nothing.

    The project's settings hold, and the arguments override them as flags do. Raises ClonelintError for a missing
    path or a bad setting.
    """
    session = Session(
        [paths] if isinstance(paths, str | os.PathLike) else list(paths),
        flags={"select": _listed(select), "ignore": _listed(ignore), "sensitivity": sensitivity, "drift": drift},
        config=None if config is None else Path(config),
        cache=cache,
        jobs=jobs,
    )
    report = Report(session, engine.scan(session, baseline=baseline, joins=True))
    return [report.in_cell(finding) for finding in report.findings]


def _listed(codes: Iterable[str] | None) -> str | list[str] | None:
    return codes if codes is None or isinstance(codes, str) else list(codes)
