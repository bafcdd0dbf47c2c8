"""The functions that their own file makes suspect, and what the rest of the project may say in their defence."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from clonelint.models.analysis import Analysis, Batched, Need, Source, as_json
from clonelint.models.folders import SHIPPED_NAME_MODEL, SHIPPED_SLIP_MODEL
from clonelint.models.syntax.outline import Function, Module
from clonelint.rules.finding import Fix
from clonelint.rules.names.hierarchy import CLASSES, is_imposed
from clonelint.rules.names.slips import proposals
from clonelint.rules.names.slips.proposals import Proposal
from clonelint.rules.rule import Project

if TYPE_CHECKING:
    from clonelint.models.names.model import NameModel
    from clonelint.models.names.slips import Judge
    from clonelint.rules.names.slips.screening import Outcome, Screen

SENSITIVITIES = ("quiet", "audit", "published")

_MANY_FILES = 50


class Suspect(NamedTuple):
    name: str
    owner: str
    line: int
    column: int
    message: str
    confidence: float
    token: tuple[int, int] | None = None  # the line and column of a slip; without one, it is the name that is wrong
    fix: Fix | None = None
    proposals: Sequence[Proposal] = ()  # of slips, until the project has confirmed or cleared them

    @property
    def symbol(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


def needs(project: Project) -> list[Need]:
    """A suspect's names are looked up in the index, which then parses its file again unless it is declared in passing.

    That costs less than declaring many files, or than importing the index for a commit that has no suspect.
    """
    needed = [*_groups(project), Need(CLASSES, project.named, in_passing=True)]
    if project.is_focused or len(project.named) > _MANY_FILES:
        return needed
    from clonelint.rules.index import DECLARATIONS

    return [*needed, Need(DECLARATIONS, project.named, in_passing=True)]


def suspects(project: Project) -> list[tuple[str, Suspect]]:
    """Each with its path, and at most one for a function: a firm slip, its name, or else another slip."""
    standing: dict[tuple[str, int, int], Suspect] = {}
    for analysis, paths, _ in _groups(project):
        results = project.results(analysis, paths)
        if doubted := [path for path, found in results.items() if any(one.proposals for one in found)]:
            from clonelint.rules.index import DECLARATIONS

            project.prepare(doubted, DECLARATIONS)  # at once, so that workers can share them
        for path, found in results.items():
            for one in confirmed(project, path, found) if any(one.proposals for one in found) else found:
                is_ignored = project.settings_of(path).ignores_name(one.owner, one.name)
                if not is_ignored and (one.token or not is_imposed(project, path, one.owner, one.name)):
                    standing.setdefault((path, one.line, one.column), one)
    return [(path, one) for (path, _, _), one in standing.items()]


def confirmed(project: Project, path: str, found: Sequence[Suspect]) -> list[Suspect]:
    """Each function's proposals become one slip, or none. The suspects are in the order of their precedence."""
    from clonelint.rules.index import Index, Place
    from clonelint.rules.names.slips.lookup import Function
    from clonelint.rules.names.slips.verdicts import verdict_on

    index, judge = project.once(Index, project), _judge(project.stamp(SHIPPED_SLIP_MODEL))
    ranked = []
    for one in found:
        function = Function(Place(path, one.owner), one.name, one.line)
        if not one.proposals:
            ranked.append((1, one))
        elif verdict := verdict_on(one.proposals, function, index, judge, project.settings_of(path).sensitivity):
            message, confidence, line, column, fix, is_firm = verdict
            if one.message:  # the network saw that name and body disagree, and either may be the wrong one
                confidence = round(one.confidence / 2, 3)
            slip = one._replace(message=message, confidence=confidence, token=(line, column), fix=fix)
            ranked.append((1 if one.message else 0 if is_firm else 2, slip))
    return [one for _, one in sorted(ranked, key=itemgetter(0))]


@lru_cache(maxsize=1)
def _judge(stamp: str) -> "Judge":
    from clonelint.models.names.slips import load_judge

    return load_judge(SHIPPED_SLIP_MODEL)


def exemption_in(project: Project, path: str, owner: str, name: str) -> str | None:
    """Why a suspect is not judged after all."""
    if project.settings_of(path).ignores_name(owner, name):
        return "the settings ignore this name"
    return "it overrides a supertype's method" if is_imposed(project, path, owner, name) else None


@lru_cache(maxsize=4)
def loaded_model(name_model: Path | str, stamp: str) -> "NameModel":
    """Once a process. The stamp is there for a long-lived one whose model is trained anew."""
    from clonelint.models.names.model import load_name_model

    return load_name_model(name_model)


@lru_cache(maxsize=1)
def loaded_screen(stamp: str) -> "Screen":
    from clonelint.models.names.contrasts import read_contrasts
    from clonelint.models.names.slips import load_slip_model
    from clonelint.rules.names.slips.screening import Screen

    return Screen(load_slip_model(SHIPPED_SLIP_MODEL), read_contrasts(SHIPPED_NAME_MODEL))


def first_look(module: Module, judges: "Screen", sensitivity: str) -> "Outcome":
    """Epicure as published looks at every name, and for no slips."""
    from clonelint.rules.names.slips.screening import Outcome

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
    stamp = " ".join(project.stamp(folder) for folder in (model, SHIPPED_NAME_MODEL, SHIPPED_SLIP_MODEL))
    compute = Batched("outline", partial(_suspects, model, stamp, sensitivity))
    return Analysis(f"suspects {stamp} {sensitivity}", compute, as_json(_revived))


def _revived(rows: Any) -> list[Suspect]:
    return [one._replace(proposals=list(map(proposals.revived, one.proposals))) for one in map(Suspect._make, rows)]


def _suspects(name_model: Path | str, stamp: str, sensitivity: str, sources: Sequence[Source]) -> list[list[Suspect]]:
    if not any(source.outline.functions for source in sources):
        return [[] for _ in sources]
    model = partial(loaded_model, name_model, stamp)
    if name_model != SHIPPED_NAME_MODEL:  # a broken one is reported whether or not a name is suspect
        model()
    outcomes = [first_look(source.outline, loaded_screen(stamp), sensitivity) for source in sources]
    return [_second_look(*one, model, sensitivity) for one in zip(sources, outcomes, strict=True)]


def _second_look(
    source: Source, outcome: "Outcome", model: Callable[[], "NameModel"], sensitivity: str
) -> list[Suspect]:
    found = []
    if outcome.suspicions:  # most files have none, and need no network
        from clonelint.rules.names.verdicts import verdicts

        judged = verdicts(source.outline, outcome.suspicions, model(), sensitivity)
        found = [
            _suspect(function, reason, confidence, [Proposal(wording)] if wording else [], source)
            for function, reason, confidence, wording in judged
            if confidence is not None
        ]
    return found + [_suspect(function, "", 1.0, listed, source) for function, listed in outcome.proposals.items()]


def _suspect(function: Function, message: str, confidence: float, listed: list[Proposal], source: Source) -> Suspect:
    placed = [one._replace(position=source.position(one.wording.byte)) for one in listed]
    return Suspect(function.name, function.owner, function.line, function.column, message, confidence, proposals=placed)
