"""Following a member that was renamed: with its code unchanged, with an edit, or only in the code that uses it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from clonelint.models.sides import SIDES
from clonelint.models.twins.members import BY_TOKENS, UNKNOWN, Member, Record, fingerprint
from clonelint.rules.twins import costs
from clonelint.rules.twins.drift.fates import Aliases, Fate, Side, Watch
from clonelint.rules.twins.sources import Sources

if TYPE_CHECKING:
    from clonelint.models.code.nodes import Form

_FEWEST_TOKENS = 8  # that tell a function by its code
_MOST_TRIED = 2500  # pairs of a deleted and a new function


def has_recorded_code(record: Record, member: Member, aliases: Aliases) -> bool:
    """Whether it has the recorded code, but for what was renamed: that includes itself and its class."""
    if record.fingerprint.startswith(BY_TOKENS):
        return record.fingerprint == member.tokens
    if member.fingerprint in (record.fingerprint, UNKNOWN):
        return member.fingerprint != UNKNOWN
    own = {member.name: record.name, _simple(member.owner): _simple(record.owner)}
    if not aliases and all(new == old for new, old in own.items()):
        return False
    return any(
        fingerprint(code_under(member, one)) == record.fingerprint
        for one in (aliases, own | {name: aliases[name] for name in aliases.keys() & member.code.split(" ")})
    )


def code_under(member: Member, aliases: Aliases) -> str:
    return " ".join([aliases.get(token) or token for token in member.code.split(" ")]) if aliases else member.code


def names_itself(member: Member) -> bool:
    return not {member.name, _simple(member.owner)}.isdisjoint(member.code.split())


def aliases_in(sides: Iterable[Side]) -> Aliases:
    aliases = {}
    for side in sides:
        owners = {member.owner for member in side.members}
        for state, _, record, member in side.fates.values():
            if record and member and record.symbol != member.symbol:
                if state == "same" and member.name != record.name:
                    aliases[member.name] = record.name
                if record.owner and member.owner and record.owner not in owners and record.owner != member.owner:
                    aliases[_simple(member.owner)] = _simple(record.owner)
    return aliases


def _simple(owner: str) -> str:
    return owner.rpartition(".")[2]


def successors(
    watch: Watch, side: int, new: Sequence[Member], form_of: Callable[[Fate], "Form | None"], sources: Sources
) -> Iterator[Fate]:
    """The deleted twins that were renamed and edited: a new function is much like the old one, or like its twin."""
    gone = {link[1 - side].member: link[side] for link in watch.links if link[side].state == "deleted"}
    if not gone or not new:
        return
    path, free = watch.sides[side].path, set(new)
    candidates = {member: form_of(Fate("added", path, None, member)) for member in new}

    def aligned() -> Iterator[tuple[Member | None, Member]]:
        for match in sources.aligned(watch.files, watch.known(), by_names=False):
            if match.confidence >= costs.SAME_MEMBER:
                yield match.members[1 - side], match.members[side]

    for twin, member in chain(_alike({twin: form_of(fate) for twin, fate in gone.items()}, candidates), aligned()):
        if member in free and (deleted := gone.pop(twin, None)):
            free.remove(member)
            yield Fate("changed", path, deleted.record, member)
            if not gone or not free:
                return


def _alike(
    old: Mapping[Member | None, "Form | None"], new: Mapping[Member, "Form | None"]
) -> Iterator[tuple[Member | None, Member]]:
    """The keys of the old and the new forms that have nearly all their names and values in common."""
    from clonelint.models.code.nodes import Variable

    def tokens(form: "Form | None") -> Counter[object]:
        heads = (one.head for one in (form.walk() if form else ()) if not isinstance(one, Variable))
        return Counter(head for head in heads if any(head[1:]))

    if len(old) * len(new) <= _MOST_TRIED:
        theirs = {member: tokens(form) for member, form in new.items()}
        for twin, ours in ((twin, tokens(form)) for twin, form in old.items()):
            for member, own in theirs.items():
                if (ours & own).total() >= max(_FEWEST_TOKENS, costs.SAME_MEMBER * (ours | own).total()):
                    yield twin, member


def old_names(
    side: int, sides: Sequence[Side], edits: Iterable[tuple[Fate, "Form | None", "Form | None"]], sources: Sources
) -> dict[str, str]:
    """The accepted names, by the new ones: those that tracking found, and those that only the edits' forms show."""
    found, edits = dict(sides[0].aliases) if sides else {}, list(edits)
    for fate, _, _ in edits:
        if fate.record and fate.member and fate.record.name != fate.member.name:
            found[fate.member.name] = fate.record.name
    for fate, old, new in edits:
        for old_name, new_name in _swaps(old, new) if old and new else ():
            if new_name not in found:
                before = [form for other, form, _ in edits if form and other.path == fate.path]
                is_field = _is_renamed_field(fate.path, old_name, new_name, before, sides, sources)
                if is_field or _is_renamed_elsewhere(side, old_name, new_name, sides, sources):
                    found[new_name] = old_name
    return found


def _names(form: "Form") -> dict[str, None]:
    from clonelint.models.code import nodes as n

    named = (one for one in form.walk() if isinstance(one, n.Field | n.Call | n.Namespace | n.New))
    return dict.fromkeys((one.declared if isinstance(one, n.New) else one.name).rpartition(".")[2] for one in named)


def _swaps(old: "Form", new: "Form") -> list[tuple[str, str]]:
    """The names that are gone from a form, each with the one that took its place."""
    before, after = _names(old), _names(new)
    gone, fresh = [name for name in before if name not in after], [name for name in after if name not in before]
    swaps = zip(gone, fresh, strict=True) if len(gone) == len(fresh) else ()
    return [(one, other) for one, other in swaps if one.isupper() == other.isupper()]


def _is_renamed_field(
    path: str, old: str, new: str, before: Iterable["Form"], sides: Sequence[Side], sources: Sources
) -> bool:
    """Whether a file now sets a field of the new name, didn't know that name before, and has dropped the old one."""
    from clonelint.models.code import nodes as n

    members, forms = sources.members([path]).get(path, {}), sources.forms_of(path)
    users = [member for member in members if new in member.code.split(" ")]
    unedited = {fate.member for one in sides for fate in one.fates.values() if not fate.is_edited}
    if any(old in member.code.split(" ") for member in members) or not unedited.isdisjoint(users):
        return False
    targets = (one.target for member in users if member.symbol in forms for one in forms[member.symbol].all(n.Assign))
    is_set = any(isinstance(one, n.Field) and one.name == new and isinstance(one.owner, n.This) for one in targets)
    return is_set and not any(new in _names(form) for form in before)


def _is_renamed_elsewhere(side: int, old: str, new: str, sides: Sequence[Side], sources: Sources) -> bool:
    """Whether the old name is gone from the project, and the new one is declared outside what was accepted."""
    if sources.mentioning(SIDES[side], [old]):
        return False
    homes = sources.members(sources.mentioning(SIDES[side], [new])).values()
    is_declared = any(new in (member.name, member.owner) for members in homes for member in members)
    return is_declared and all(new not in (record.name, record.owner) for one in sides for record in one.fates)
