"""The misnomers of the named files, and what the rest of the project may say in their defence."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from clonelint.models.analysis import Analysis, Batched, Need, Source, as_json
from clonelint.models.folders import SHIPPED_MISNOMER_MODEL, SHIPPED_NAME_MODEL
from clonelint.rules.finding import Location
from clonelint.rules.names.misnomers.habits import NAMINGS, Naming, habit_behind
from clonelint.rules.names.suspects import exemption_in
from clonelint.rules.rule import Project

if TYPE_CHECKING:
    from clonelint.models.names.predictor import Predictor
    from clonelint.rules.names.misnomers.verdicts import MisnomerJudge


class Report(NamedTuple):
    place: Location
    message: str
    confidence: float
    excuse: str | None  # why it is no finding after all


class _Stored(NamedTuple):
    owner: str
    line: int
    column: int
    message: str
    confidence: float
    naming: Naming


def needs(project: Project) -> list[Need]:
    return [*_groups(project), Need(NAMINGS, project.named, in_passing=True)]


def reports(project: Project) -> Iterator[Report]:
    for analysis, paths, _ in _groups(project):
        for path, found in project.results(analysis, paths).items():
            for owner, line, column, message, confidence, naming in found:
                place = Location(path, line, column, f"{owner}.{naming.name}" if owner else naming.name)
                excuse = exemption_in(project, path, owner, naming.name) or habit_behind(project, path, naming)
                yield Report(place, message, confidence, excuse)


def _groups(project: Project) -> list[Need]:
    """One for each name model and sensitivity. Epicure as published has no use for these."""
    groups: dict[tuple[Path | str, str], list[str]] = {}
    for path in project.named:
        if (settings := project.settings_of(path)).sensitivity != "published":
            groups.setdefault((settings.name_model, settings.sensitivity), []).append(path)
    return [Need(_analysis(project, *chosen), paths) for chosen, paths in groups.items()]


def _analysis(project: Project, model: Path | str, sensitivity: str) -> Analysis[list[_Stored]]:
    stamp = " ".join(project.stamp(folder) for folder in (model, SHIPPED_NAME_MODEL, SHIPPED_MISNOMER_MODEL))
    compute = Batched("outline", partial(_misnomers, model, stamp, sensitivity))
    return Analysis(f"misnomers {stamp} {sensitivity}", compute, as_json(_revived))


def _revived(rows: Any) -> list[_Stored]:
    return [_Stored._make([*rest, Naming(*naming)]) for *rest, naming in rows]


def _misnomers(name_model: Path | str, stamp: str, sensitivity: str, sources: Sequence[Source]) -> list[list[_Stored]]:
    modules = [source.outline for source in sources]
    if not any(module.functions for module in modules):
        return [[] for _ in sources]
    judged = _judge(stamp)(modules, partial(_predictor, name_model, stamp), sensitivity)
    return [
        [_Stored(one.function.owner, one.function.line, one.function.column, *one[1:]) for one in found]
        for found in judged
    ]


@lru_cache(maxsize=2)
def _judge(stamp: str) -> "MisnomerJudge":
    """Once a process, or again when a model has changed."""
    from clonelint.models.names.misnomers import MisnomerModel
    from clonelint.rules.names.misnomers.verdicts import MisnomerJudge

    return MisnomerJudge(MisnomerModel(SHIPPED_MISNOMER_MODEL))


@lru_cache(maxsize=2)
def _predictor(name_model: Path | str, stamp: str) -> "Predictor":
    from clonelint.models.names.model import load_predictor

    return load_predictor(name_model)
