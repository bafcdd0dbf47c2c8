"""The functions that their own file makes suspect, and what the rest of the project may say in their defence."""

from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from clonelint.models.analysis import Analysis, Need, Source, as_json
from clonelint.models.folders import stamp_of
from clonelint.rules.names.hierarchy import is_imposed
from clonelint.rules.rule import Project

if TYPE_CHECKING:
    from clonelint.models.names.model import NameModel

SENSITIVITIES = ("quiet", "audit", "published")


class Suspect(NamedTuple):
    name: str
    owner: str
    line: int
    column: int
    message: str
    confidence: float


def needs(project: Project) -> list[Need]:
    """One for each model and sensitivity that the named files' settings ask for."""
    groups: dict[tuple[Path | str, str], list[str]] = {}
    for path in project.named:
        settings = project.settings_of(path)
        groups.setdefault((settings.name_model, settings.sensitivity), []).append(path)
    return [Need(_analysis(project, *chosen), paths) for chosen, paths in groups.items()]


def suspects(project: Project) -> dict[str, list[Suspect]]:
    """Of the named files."""
    return {
        path: found for need in needs(project) for path, found in project.results(need.analysis, need.paths).items()
    }


def _analysis(project: Project, model: Path | str, sensitivity: str) -> Analysis[list[Suspect]]:
    stamp = project.once(stamp_of, model)
    codec = as_json(lambda rows: list(map(Suspect._make, rows)))
    return Analysis(f"suspects {stamp} {sensitivity}", partial(_suspects, model, stamp, sensitivity), codec)


def exemption_in(project: Project, path: str, owner: str, name: str) -> str | None:
    """Why a suspect is not judged after all."""
    if project.settings_of(path).ignores_name(owner, name):
        return "the settings ignore this name"
    return "it overrides a supertype's method" if is_imposed(project, path, owner, name) else None


@lru_cache(maxsize=4)
def loaded(model: Path | str, stamp: str) -> "NameModel":
    """Once a process. The stamp is there for a long-lived one whose model is trained anew."""
    from clonelint.models.names.model import load_name_model

    return load_name_model(model)


def _suspects(model: Path | str, stamp: str, sensitivity: str, source: Source) -> list[Suspect]:
    if not source.outline.functions:
        return []
    from clonelint.rules.names.verdicts import verdicts

    return [
        Suspect(function.name, function.owner, function.line, function.column, reason, confidence)
        for function, reason, confidence in verdicts(source.outline, loaded(model, stamp), sensitivity)
        if confidence is not None
    ]
