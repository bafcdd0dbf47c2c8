"""Findings as the editor shows them."""

from lsprotocol import types

from clonelint.rules.finding import Finding, Location
from clonelint.server.places import Places

SOURCE = "clonelint"


def place_in(path: str, finding: Finding) -> Location:
    """A finding about a pair is shown on either side."""
    return next(place for place in finding.places if place.path == path)


def diagnostic(finding: Finding, path: str, places: Places) -> types.Diagnostic:
    here = place_in(path, finding)
    related = [
        types.DiagnosticRelatedInformation(places.location(other), other.symbol or "the other side")
        for other in finding.places
        if other != here
    ]
    return types.Diagnostic(
        places.name_at(here),
        finding.message,
        severity=types.DiagnosticSeverity.Warning,
        code=finding.code,
        source=SOURCE,
        related_information=related or None,
    )


def failure(cause: str) -> types.Diagnostic:
    """A bad setting or baseline must not look like a clean file."""
    start = types.Range(types.Position(0, 0), types.Position(0, 0))
    return types.Diagnostic(start, f"file not checked: {cause}", severity=types.DiagnosticSeverity.Error, source=SOURCE)
