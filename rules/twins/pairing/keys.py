"""Keys under which the two languages' spellings of a name coincide."""

from clonelint.models.twins.members import Member
from clonelint.models.words import key_of, split_name

CONSTRUCTOR = "<constructor>"
_AFFIXES = frozenset({"abstract", "base", "default", "imp", "impl"})  # they tell a class's place in a hierarchy
_SYNONYMS = {"exception": "error"}


def member_key(member: Member) -> str:
    return CONSTRUCTOR if member.kind == "constructor" else key_of(member.name)


def class_key(owner: str) -> str:
    return key_of(owner.rpartition(".")[2])


def core_key(owner: str) -> str:
    """A looser key of a class: `TokenImpl` and `BaseToken` have that of `Token`, and `A.B` that of `AB`."""
    return "".join(_SYNONYMS.get(word, word) for word in split_name(owner) if word not in _AFFIXES)


def shared_share(one: str, other: str) -> float:
    """The share of two names' words that both have, from 0 to 1."""
    ours, theirs = set(split_name(one)), set(split_name(other))
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))
