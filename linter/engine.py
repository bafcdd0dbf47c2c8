"""A scan: have each file analysed, judge across files, and filter."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from clonelint import analysis
from clonelint.locating import BASELINE
from clonelint.project import Project
from clonelint.reading import language_of
from clonelint.rules import unreadable_file
from clonelint.rules.catalog import CROSS_LANGUAGE_CLONE, MISLEADING_NAME, UNREADABLE_FILE, UNUSED_SUPPRESSION
from clonelint.rules.finding import Finding
from clonelint.silencing import Silencer
from clonelint.supertypes import Supertypes as Supertypes


class Summary(NamedTuple):
    """Of the files that were asked about."""

    files: int  # that were checked
    functions: int
    generated_files: int
    unreadable_files: int
    partly_parsed_files: int  # among those checked
    skipped_functions: int  # that don't parse


class Scan(NamedTuple):
    findings: list[Finding]  # sorted, with paths from the project's root
    summary: Summary


def scan(
    project: Project, *, baseline: bool = True, suppressions: bool = True, hook: bool = False, diff: str | None = None
) -> Scan:
    """The findings of the selected rules that involve the named files.

    With `baseline=False` they are the ones that `accept` can record. Under `hook`, a deleted twin is reported
    whichever files are named. `diff` is a git revision: only what touches lines changed since then is reported.
    """
    codes, named, changes = project.settings.codes, project.named, None
    if diff is not None:
        from clonelint.changes import Changes

        changes = Changes(project, diff)
        named = frozenset(changes.lines.keys() & named)

    findings, facts, ran = _check(project, named)
    silencer = Silencer(project, facts, suppressions)
    findings = silencer.remaining(findings)
    if UNUSED_SUPPRESSION in codes:
        findings += silencer.remaining(silencer.unused(facts, ran))

    if baseline and (project.root / BASELINE).exists():
        from clonelint.twins.reconcile import is_about_deleted_twin, reconcile

        findings = silencer.remaining(
            finding
            for finding in reconcile(project, findings, codes)
            if _involves(finding, project.is_asked_about) or (hook and is_about_deleted_twin(project, finding))
        )
    if changes:
        findings = changes.touching(findings)
    return Scan(sorted(_facing(finding, named) for finding in findings), _summary(project, named, facts))


def _check(project: Project, named: frozenset[str]) -> tuple[list[Finding], dict[str, analysis.Facts], frozenset[str]]:
    """The findings before any filter, the named files' facts, and the rules that had all they need to judge."""
    settings, codes, paths = project.settings, project.settings.codes, sorted(named)
    is_mixed = len({language_of(path) for path in project.files}) > 1
    wanted = {"facts": analysis.facts(paths)}
    if paths and MISLEADING_NAME in codes:
        wanted["suspects"] = analysis.suspects(paths, settings)
    if paths and CROSS_LANGUAGE_CLONE in codes and is_mixed:
        wanted["embeddings"] = analysis.embeddings(project.files, settings)
    # Few runs need the classes, but they are nearly free while a file is outlined.
    stored = dict(zip(wanted, project.derive_all(list(wanted.values()), [analysis.classes(paths)]), strict=True))

    findings = list(_misleading_names(project, stored.get("suspects", {})))
    if "embeddings" in stored:
        findings += _clones(project, stored["embeddings"], named)
    if UNREADABLE_FILE in codes:
        findings += [unreadable_file.finding(*entry) for entry in _unreadable(project, named).items()]
    facts = {path: analysis.read_facts(facts) for path, facts in stored["facts"].items()}
    return findings, facts, codes if is_mixed or project.is_whole else codes - {CROSS_LANGUAGE_CLONE}


def _misleading_names(project: Project, stored: Mapping[str, bytes]) -> Iterator[Finding]:
    supertypes = Supertypes(project)
    for path, suspects in stored.items():
        for name, owner, line, column, message, confidence in analysis.read_suspects(suspects):
            if not project.settings.ignores_name(owner, name) and not supertypes.impose(path, owner, name):
                symbol = f"{owner}.{name}" if owner else name
                yield Finding(path, line, column, MISLEADING_NAME, message, confidence, symbol=symbol)


def _clones(project: Project, embeddings: Mapping[str, bytes], named: frozenset[str]) -> list[Finding]:
    java = {path: embedding for path, embedding in embeddings.items() if language_of(path) == "java"}
    python = {path: embedding for path, embedding in embeddings.items() if path not in java}
    if not java or not python:
        return []
    from clonelint.models.loading import load_clone_model
    from clonelint.rules import cross_language_clone

    return cross_language_clone.findings(load_clone_model(project.settings.clone_model), java, python, named)


def _unreadable(project: Project, named: frozenset[str]) -> dict[str, str]:
    return {**project.unlisted, **{path: cause for path, cause in project.unreadable.items() if path in named}}


def _involves(finding: Finding, is_wanted: Callable[[str], bool]) -> bool:
    return is_wanted(finding.path) or any(is_wanted(other.path) for other in finding.related)


def _facing(finding: Finding, named: frozenset[str]) -> Finding:
    """A pair stands on its Java file, unless only the Python one was asked about."""
    if finding.code != CROSS_LANGUAGE_CLONE or finding.path in named:
        return finding
    from clonelint.rules.cross_language_clone import from_other_side

    return from_other_side(finding)


def _summary(project: Project, named: frozenset[str], facts: Mapping[str, analysis.Facts]) -> Summary:
    return Summary(
        files=len(facts),
        functions=sum(file.functions for file in facts.values()),
        generated_files=len(project.generated & named),
        unreadable_files=len(_unreadable(project, named)),
        partly_parsed_files=sum(bool(file.rejected) for file in facts.values()),
        skipped_functions=sum(file.skipped_functions for file in facts.values()),
    )
