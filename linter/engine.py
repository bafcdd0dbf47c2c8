"""A scan: run each selected rule, and keep what is neither silenced nor accepted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from typing import NamedTuple

from clonelint.baseline.entries import Ledger
from clonelint.models.analysis import Need
from clonelint.project.results.jobs import FOREIGN, GENERATED
from clonelint.rules.baseline import Entry
from clonelint.rules.catalog import RULES, covered_by
from clonelint.rules.clones.finder import mixed_islands
from clonelint.rules.finding import Finding, Location, Remark
from clonelint.rules.rule import Rule
from clonelint.run import Run
from clonelint.session import Session
from clonelint.silencing import FACTS, Silencer

_FEW_FILES = 20  # of a commit, which cost less to parse twice than the rules cost to import
_Said = list[Finding | Remark]


class Summary(NamedTuple):
    """Of the files that were asked about."""

    files: int  # that were checked
    functions: int
    generated_files: int
    unreadable_files: int
    partly_parsed_files: int  # among those checked
    skipped_functions: int  # that don't parse
    unchecked: int  # of what the baseline watches, in the whole project
    unreviewed: int
    owed: int
    accepted: int  # findings that the baseline hides
    stale: int
    skipped: int
    suppressed: int  # findings that ignore comments and annotations hide


class Scan(NamedTuple):
    """Paths are from the project's root."""

    findings: list[Finding]  # sorted
    silenced: list[Finding]
    accepted: list[Finding]
    remarks: list[Remark]  # on the whole project, sorted
    stale: list[Entry]  # of the baseline: they accept nothing any more
    skipped: dict[str, str]  # the files that were given by name and not checked, with the causes
    summary: Summary


def scan(
    session: Session,
    *,
    codes: frozenset[str] | None = None,
    baseline: bool = True,
    suppressions: bool = True,
    noqa: bool = True,
    hook: bool = False,
    focused: bool = False,
    everywhere: bool = False,
    diff: str | None = None,
    joins: bool = False,
) -> Scan:
    """The findings that involve the named files, of the rules with these `codes`, or else of each file's own.

    Without the `baseline`, they are the ones that `accept` can record.
    Under `hook`, one about a deleted file is reported whichever files are named, and with `everywhere`, any that a
    rule finds, and remarks in full. `diff` is a git revision: only what touches lines changed since then counts.
    With `hook` or `focused`, the remarks and counts leave out the pairs that the named files don't bear on.
    `noqa=False` leaves that one kind of suppression to the caller. With `joins`, repeats are one finding.
    """
    named, changes = session.named, None
    if diff is not None:
        from clonelint.project.changes import Changes

        changes = Changes(session, diff)
        named = frozenset(changes.lines.keys() & named)

    def is_wanted(place: Location) -> bool:
        return everywhere or session.is_asked_about(place.path) or (hook and not run.exists(place.path))

    def is_selected(finding: Finding) -> bool:
        return codes is not None or all(finding.code in session.scopes.of(one.path).codes for one in finding.places)

    is_brief = hook and len(named) <= _FEW_FILES and not session.store.is_cold
    run = Run(session, named, baseline, Silencer(session, suppressions, noqa))
    run.explains, run.is_focused = everywhere, hook or focused
    chosen = session.codes if codes is None else codes
    views = {rule: run.selecting(code) if codes is None else run for code, rule in RULES.items() if code in chosen}
    ledger, kept, silenced, accepted, remarks = Ledger(run), [], [], [], set[Remark]()
    for rule, said in _checked(run, views, is_brief):
        view = views[rule]
        remarks.update(one for one in said if isinstance(one, Remark))
        found = sorted(one for one in said if isinstance(one, Finding) and any(map(is_wanted, one.places)))
        heard = list(filter(is_selected, run.silencer.remaining(found)))
        new = (
            [one for one in heard if not rule.is_settled(run, one)] if rule.is_about_pairs else ledger.unaccepted(heard)
        )
        kept += new
        silenced += sorted(set(found) - set(heard))
        accepted += sorted(set(heard) - set(new))
        if rule.is_conclusive and rule.is_conclusive(view):
            run.checked[rule.code] = view.named
    suppressed = list(filter(run.silencer.is_suppressed, silenced))
    if changes:
        kept, accepted, suppressed = map(changes.touching, (kept, accepted, suppressed))
    if joins:
        kept = [one for rule in views for one in rule.joined(run, [one for one in kept if one.code == rule.code])]
    ran = {rule.code: view.named for rule, view in views.items() if suppressions or not _judges_suppressions(rule)}
    stale = _stale(ledger.unspent(), run, ran, sees_all=session.is_all_named and not changes)
    skipped = _skipped(session)
    summary = _summary(
        run, Counter(one.kind for one in remarks), len(accepted), len(stale), len(skipped), len(suppressed)
    )
    return Scan(sorted(kept), silenced, accepted, sorted(remarks), stale, skipped, summary)


def _checked(run: Run, views: Mapping[Rule, Run], is_brief: bool) -> Iterator[tuple[Rule, _Said]]:
    """What each rule says, in their order. A rule is called only when those before it have been dealt with."""
    store, apart = run.session.store, _for_another_core(run, views) if is_brief else []

    def needs(rules: Iterable[Rule]) -> Iterator[Need]:
        return (need for rule in rules if views[rule].named for need in rule.needs(views[rule]))

    def said_apart() -> dict[str, _Said]:
        store.prepare(needs(apart))
        return {rule.code: list(rule.check(views[rule])) for rule in apart}

    with store.aside(said_apart) if apart else nullcontext(said_apart) as result:
        store.prepare([Need(FACTS, run.named), *needs(rule for rule in views if rule not in apart)])
        for rule, view in views.items():
            yield rule, run.once(result)[rule.code] if rule in apart else list(rule.check(view))


def _for_another_core(run: Run, rules: Iterable[Rule]) -> list[Rule]:
    """A brief run is mostly imports, and the rules about pairs share few of them with those about names.

    Judging an edited twin is work enough for one core, so the search for clones then stays with the names.
    """
    watched = {path for pair in run.baseline.pairs for path in pair.files}
    is_worth_it = {"twin": bool(watched), "two files": watched.isdisjoint(run.named) and bool(mixed_islands(run))}
    return [rule for rule in rules if is_worth_it.get(rule.stands_on)]


def _judges_suppressions(rule: Rule) -> bool:
    return rule.stands_on == "line" and not rule.is_conclusive


def _stale(unspent: list[Entry], run: Run, ran: Mapping[str, frozenset[str]], sees_all: bool) -> list[Entry]:
    """The entries whose findings this run would have found, if they were still there."""
    session, conclusive = run.session, {code for code, rule in RULES.items() if rule.is_conclusive}
    if session.flagged & {"name_model", "ignore_names"}:
        return []
    facts = run.results(FACTS, run.named.intersection(entry.path for entry in unspent))

    def was_looked_for(entry: Entry) -> bool:
        path, code = entry.path, entry.code
        if code not in ran or not covered_by(code) <= ran.keys():
            return False
        if path not in facts:  # only a scan of everything can tell a deleted file from a renamed one
            return sees_all and not run.exists(path) and not run.is_excluded(path)
        if _judges_suppressions(RULES[code]) and not conclusive <= run.conclusive_on(path):
            return False
        is_hidden = bool(entry.symbol and facts[path].rejected)
        is_checked = all(path in ran[one] for one in covered_by(code))
        return is_checked and entry.level == session.scopes.of(path).level and not is_hidden

    return list(filter(was_looked_for, unspent))


def _skipped(session: Session) -> dict[str, str]:
    """One that can't be read is a finding."""
    refusals = {GENERATED: "it is generated", FOREIGN: "its language is not Python"}
    causes = ((path, cause or refusals.get(session.store.refusal(path) or "")) for path, cause in session.given.items())
    return {path: cause for path, cause in sorted(causes) if cause}


def _summary(run: Run, remarks: Counter[str], accepted: int, stale: int, skipped: int, suppressed: int) -> Summary:
    facts = run.results(FACTS, run.named).values()
    return Summary(
        files=len(facts),
        functions=sum(file.functions for file in facts),
        generated_files=len(run.session.store.generated & run.named),
        unreadable_files=len(run.unreadable()),
        partly_parsed_files=sum(bool(file.rejected) for file in facts),
        skipped_functions=sum(file.skipped_functions for file in facts),
        unchecked=remarks["unchecked"],
        unreviewed=remarks["unreviewed"],
        owed=remarks["owed"],
        accepted=accepted,
        stale=stale,
        skipped=skipped,
        suppressed=suppressed,
    )
