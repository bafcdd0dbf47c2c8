"""Looking up a repair in the project index: a member of the slot's receiver that suits the name, and would compile."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clonelint.models.syntax.declarations import MemberDeclaration, class_name
from clonelint.models.words import split_name
from clonelint.rules.index import Class, External, Index, Member, Members, Module, Place, Symbol
from clonelint.rules.names.slips.proposals import ANY_NUMBER, NO_CALL, Site
from clonelint.rules.names.slips.reading.tokens import stems
from clonelint.rules.names.slips.repairs import Lookup, Presence

_FILLERS = frozenset({"get", "is", "m"})  # words that a member may have or lack, and mean the same
_BOXED = {"Integer": "int", "Character": "char"}


class Function(NamedTuple):
    """The function that a site is in."""

    place: Place
    name: str
    line: int


def look_up(site: Site, function: Function, index: Index) -> tuple[str | None, Lookup]:
    """The repair, if it is sure to exist, and the features."""
    holders = _holders(site, function.place, index)
    found = [index.members_of(holder, inherited=_is_super(site)) for holder in holders]
    members = [member for one in found for member in one.found]
    slots = [member.declaration for member in members if member.name == site.slot]
    suited = sorted(_suited(site, function.name, members), key=lambda one: one[0])
    for _, member in suited:
        if _would_compile(member, slots, site, function, holders):
            return member.name, _features(member.declaration, slots, site, function, holders, index)
    if suited and slots:
        return None, Lookup(Presence.UNFIT)
    if not suited and site.guess != function.name and _is_in_scope(site, function.place, index):
        return site.guess, Lookup(Presence.DECLARED, is_guess=True)
    if site.is_seen and not suited:
        return site.guess, Lookup(Presence.SEEN)
    if not slots:
        return None, Lookup()
    return None, Lookup(Presence.ABSENT if all(one.is_complete for one in found) else Presence.UNSEEN)


def _is_super(site: Site) -> bool:
    return site.receiver in ("super", "super()")


def _holders(site: Site, place: Place, index: Index) -> list[Class | Module]:
    """The classes or the module whose members the slot is among."""
    if site.receiver is None or not (declarations := index.declarations(place.path)):
        return []
    symbol: Symbol | None
    if site.root:
        symbol = index.follow(index.resolve_type(site.root, place), filter(None, site.receiver.split(".")), place)
    elif site.receiver:
        symbol = index.class_at(place) if _is_super(site) else index.resolve(site.receiver, place)
    elif declarations.scoping.sees_members:
        owners = [place.owner.rsplit(".", level)[0] for level in range(place.owner.count(".") + 1)]
        return [cls for owner in owners if (cls := index.class_at(Place(place.path, owner)))]
    else:
        symbol = Module(place.path)
    if isinstance(symbol, Members):
        values = [member for member in symbol.found if not member.declaration.is_function]
        symbol = index.type_of(values[0]) if values else None
    return [symbol] if isinstance(symbol, Class | Module) else []


def _is_in_scope(site: Site, place: Place, index: Index) -> bool:
    """Whether the guess is a class or an import, as the slot is. Those are no members."""
    if site.receiver is None or site.root or not (declarations := index.declarations(place.path)):
        return False
    slot, guess = (index.resolve(f"{site.receiver}.{name}".lstrip("."), place) for name in (site.slot, site.guess))
    if isinstance(guess, External):
        return not site.receiver and any(one.alias == site.guess for one in declarations.imports)
    if isinstance(guess, Members):
        return any(_accepts(member.declaration, site) for member in guess.found) and not site.receiver
    if isinstance(guess, Class) and isinstance(slot, Class | External):
        constructors = index.constructors(guess).found if site.arguments >= 0 else ()
        return not constructors or any(_accepts(member.declaration, site) for member in constructors)
    return False


def _suited(site: Site, name: str, members: Sequence[Member]) -> Iterator[tuple[tuple[object, ...], Member]]:
    """The members that gain a word of the name, lose none and bring no other, each after a key to sort by."""
    own, slot, gained = (stems(split_name(text)) for text in (name, site.slot, site.gained))
    guess, kept = split_name(site.guess), (own & slot) - _FILLERS
    for member in members:
        if member.name != site.slot and member.declaration.kind != "constructor":
            words = stems(spelled := split_name(member.name))
            is_nearer = bool(words & gained - _FILLERS) and kept <= words and words - _FILLERS <= own | slot
            is_styled_alike = _style(member.name) == _style(site.slot)
            if (spelled == guess or is_nearer) and is_styled_alike:
                is_hidden_alike = member.name.startswith("_") == site.slot.startswith("_")
                yield (-len(words & own), spelled != guess, -len(words & slot), not is_hidden_alike), member


def _style(name: str) -> tuple[bool, bool]:
    """What tells a constant, a class and a variable apart."""
    return name.isupper(), name.lstrip("_")[:1].isupper()


def _would_compile(
    member: Member, slots: Sequence[MemberDeclaration], site: Site, function: Function, holders: list[Class | Module]
) -> bool:
    declared, is_own = member.declaration, member.place == function.place
    is_itself = is_own and member.name == function.name and _is_same_function(declared, site, function)
    is_on_self = not site.root and site.receiver in ("", "this", "self", "cls")
    if is_itself or (is_own and is_on_self and member.name in site.callers):
        return False
    if declared.is_private and member.path != function.place.path and not any(slot.is_private for slot in slots):
        return False
    is_by_class = isinstance(holders[0], Class) and holders[0].name.rpartition(".")[2] == site.receiver
    needs_static = (is_by_class and not site.root) or (site.is_static and site.receiver == "" and not site.root)
    if needs_static and not declared.is_static and all(slot.is_static for slot in slots):
        return False
    if site.is_written and declared.kind == "constant" and site.slot.isupper():
        return False
    is_call = site.arguments != NO_CALL
    if declared.is_function != is_call and not (slots and all(slot.is_function != is_call for slot in slots)):
        return False
    return _accepts(declared, site) and _takes_types(declared, slots, site) and _gives_type(declared, slots, site)


def _is_same_function(declared: MemberDeclaration, site: Site, function: Function) -> bool:
    """A property's setter is the property too."""
    is_overload = declared.line != function.line and _signature(declared) != site.parameters
    return declared.kind == "property" or (declared.is_function and not is_overload)


def _accepts(declared: MemberDeclaration, site: Site) -> bool:
    if site.arguments in (NO_CALL, ANY_NUMBER) or not declared.is_function:
        return True
    return declared.accepts(site.arguments, site.keywords)


def _takes_types(declared: MemberDeclaration, slots: Sequence[MemberDeclaration], site: Site) -> bool:
    """Each parameter has the type of its argument, or of the slot's parameter."""
    models = [[one.type for one in slot.parameters] for slot in slots if _accepts(slot, site)]
    for at, (parameter, passed) in enumerate(zip(declared.parameters, site.argument_types, strict=False)):
        known = [written for written in (passed, *(model[at] for model in models if at < len(model))) if written]
        if known and not any(_is_same_type(parameter.type, written) for written in known):
            return False
    return True


def _gives_type(declared: MemberDeclaration, slots: Sequence[MemberDeclaration], site: Site) -> bool:
    """It has the type that is wanted, or the slot's."""
    known = [written for written in (site.wanted, *(slot.type for slot in slots)) if written]
    is_dropped = site.wanted in ("void", "None")
    return is_dropped or not known or any(_is_same_type(declared.type, written) for written in known)


def _is_same_type(one: str, other: str) -> bool:
    """A type that is not written, or is a type variable, may be any."""
    names = [(class_name(written) or written).rpartition(".")[2] for written in (one, other)]
    plain = {_BOXED.get(name, name).lower() for name in names}
    return len(plain) == 1 or any(len(name) <= 1 for name in names)


def _features(
    repair: MemberDeclaration,
    slots: Sequence[MemberDeclaration],
    site: Site,
    function: Function,
    holders: list[Class | Module],
    index: Index,
) -> Lookup:
    words, own, slot = (stems(split_name(text)) for text in (repair.name, function.name, site.slot))
    cls, holder = index.class_at(function.place), holders[0]
    is_related = (
        cls and isinstance(holder, Class) and set(index.hierarchy(cls).classes) & set(index.hierarchy(holder).classes)
    )
    return Lookup(
        Presence.DECLARED,
        on_supertype=bool(is_related),
        covers_name=len(words & own) / len(own),
        keeps_slot=len(words & slot) / len(slot),
        other_words=len(words - own),
        is_guess=split_name(repair.name) == split_name(site.guess),
        like_slot=any((_signature(one), one.type) == (_signature(repair), repair.type) for one in slots)
        if slots
        else -1,
        like_function=_signature(repair) == site.parameters,
        slot_like_function=any(_signature(one) == site.parameters for one in slots) if slots else -1,
        is_retired=any("deprecat" in decorator.lower() for decorator in repair.decorators),
    )


def _signature(declared: MemberDeclaration) -> tuple[str, ...]:
    return tuple(one.type or one.name for one in declared.parameters)
