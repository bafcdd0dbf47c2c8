"""The functions that their own file makes suspect, and what the rest of the project may say in their defence."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from clonelint.models.analysis import Analysis, Batched, Need, Source, as_json
from clonelint.models.folders import SHIPPED_NAME_MODEL, SHIPPED_SLIP_MODEL, stamp_of
from clonelint.models.syntax.outline import Function, Module
from clonelint.rules.finding import Fix
from clonelint.rules.names.hierarchy import CLASSES, is_imposed
from clonelint.rules.rule import Project

if TYPE_CHECKING:
    from clonelint.models.names.model import NameModel
    from clonelint.rules.names.slips.verdicts import Judges, Outcome
    from clonelint.rules.names.slips.wording import Remark

SENSITIVITIES = ("quiet", "audit", "published")


class Suspect(NamedTuple):
    name: str
    owner: str
    line: int
    column: int
    message: str
    confidence: float
    token: tuple[int, int] | None = None  # the line and column of a slip; without one, it is the name that is wrong
    fix: Fix | None = None

    @property
    def symbol(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


def needs(project: Project) -> list[Need]:
    return [*_groups(project), Need(CLASSES, project.named, in_passing=True)]


def suspects(project: Project) -> list[tuple[str, Suspect]]:
    """Each with its path, and at most one for a function: its name if that is suspect and its author's choice."""
    standing: dict[tuple[str, int, int], Suspect] = {}
    for analysis, paths, _ in _groups(project):
        for path, found in project.results(analysis, paths).items():
            for one in found:
                is_ignored = project.settings_of(path).ignores_name(one.owner, one.name)
                if not is_ignored and (one.token or not is_imposed(project, path, one.owner, one.name)):
                    standing.setdefault((path, one.line, one.column), one)
    return [(path, one) for (path, _, _), one in standing.items()]


def exemption_in(project: Project, path: str, owner: str, name: str) -> str | None:
    """Why a suspect is not judged after all."""
    if project.settings_of(path).ignores_name(owner, name):
        return "the settings ignore this name"
    return "it overrides a supertype's method" if is_imposed(project, path, owner, name) else None


@lru_cache(maxsize=4)
def loaded(name_model: Path | str, stamp: str) -> tuple["NameModel", "Judges"]:
    """Once a process. The stamp is there for a long-lived one whose model is trained anew."""
    from clonelint.models.names.contrasts import read_contrasts
    from clonelint.models.names.model import load_name_model
    from clonelint.models.names.slips import load_slip_model
    from clonelint.rules.names.slips.verdicts import Judges

    model = load_name_model(name_model)
    contrasts = model.contrasts if name_model == SHIPPED_NAME_MODEL else read_contrasts(SHIPPED_NAME_MODEL)
    return model, Judges(load_slip_model(SHIPPED_SLIP_MODEL), contrasts)


def first_look(module: Module, judges: "Judges", sensitivity: str) -> "Outcome":
    """Epicure as published looks at every name, and for no slips."""
    from clonelint.rules.names.slips.verdicts import Outcome

    if sensitivity == "published":
        return Outcome({}, {function: [] for function in module.functions})
    return judges(module, sensitivity)


def _groups(project: Project) -> list[Need]:
    """One for each model and sensitivity that the named files' settings ask for."""
    groups: dict[tuple[Path | str, str], list[str]] = {}
    for path in project.named:
        settings = project.settings_of(path)
        groups.setdefault((settings.name_model, settings.sensitivity), []).append(path)
    return [Need(_analysis(project, *chosen), paths) for chosen, paths in groups.items()]


def _analysis(project: Project, model: Path | str, sensitivity: str) -> Analysis[list[Suspect]]:
    stamp = " ".join(project.once(stamp_of, folder) for folder in (model, SHIPPED_NAME_MODEL, SHIPPED_SLIP_MODEL))
    compute = Batched("outline", partial(_suspects, model, stamp, sensitivity))
    return Analysis(f"suspects {stamp} {sensitivity}", compute, as_json(_revived))


def _revived(rows: Any) -> list[Suspect]:
    return [Suspect._make([*rest, token and tuple(token), fix and Fix(*fix)]) for *rest, token, fix in rows]


def _suspects(name_model: Path | str, stamp: str, sensitivity: str, sources: Sequence[Source]) -> list[list[Suspect]]:
    if not any(source.outline.functions for source in sources):
        return [[] for _ in sources]
    model, judges = loaded(name_model, stamp)
    outcomes = [first_look(source.outline, judges, sensitivity) for source in sources]
    return [_second_look(*one, model, sensitivity) for one in zip(sources, outcomes, strict=True)]


def _second_look(source: Source, outcome: "Outcome", model: "NameModel", sensitivity: str) -> list[Suspect]:
    """The names come first."""
    from clonelint.rules.names.verdicts import verdicts

    charges, suspicions = outcome
    found = [
        _suspect(function, reason, confidence, remark, source)
        for function, reason, confidence, remark in verdicts(source.outline, suspicions, model, sensitivity)
        if confidence is not None
    ]
    for function, (remark, confidence, _) in charges.items():
        found.append(_suspect(function, remark.message, confidence, remark, source))
    return found


def _suspect(function: Function, message: str, confidence: float, remark: "Remark | None", source: Source) -> Suspect:
    suspect = Suspect(function.name, function.owner, function.line, function.column, message, confidence)
    if not remark:
        return suspect
    line, column = source.position(remark.byte)
    fix = None if remark.repair is None else Fix(line, column, column + remark.width, remark.repair)
    return suspect._replace(token=(line, column), fix=fix)
