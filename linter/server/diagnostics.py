"""Convert findings to the protocol's diagnostics."""

from lsprotocol import types

from clonelint.rules.finding import Finding, Location
from clonelint.server.positions import Positions

SOURCE = "clonelint"


def place_in(path: str, finding: Finding) -> Location:
    """Where a finding is shown in that file. One about a pair is shown on both sides."""
    return next(place for place in finding.places if place.path == path)


def diagnostic(finding: Finding, path: str, positions: Positions) -> types.Diagnostic:
    here = place_in(path, finding)
    related = [
        types.DiagnosticRelatedInformation(positions.location(other), other.symbol or "the other side")
        for other in finding.places
        if other != here
    ]
    return types.Diagnostic(
        positions.name_at(here),
        finding.message,
        severity=types.DiagnosticSeverity.Warning,
        code=finding.code,
        source=SOURCE,
        related_information=related or None,
    )


def failure(cause: str) -> types.Diagnostic:
    """An error on the first line, so that a bad setting or baseline doesn't look like a clean file."""
    start = types.Range(types.Position(0, 0), types.Position(0, 0))
    return types.Diagnostic(start, f"file not checked: {cause}", severity=types.DiagnosticSeverity.Error, source=SOURCE)
