"""The twins that use a member without one: the other side may do inline what this side has a helper for."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from clonelint.models.twins.members import Member


class Users:
    """The users of one file's members, within that file."""

    def __init__(self, members: Sequence[Member], has_twin: Collection[str]) -> None:
        self._has_twin = has_twin
        self._tokens = {member.symbol: frozenset(member.code.split(" ")) for member in members}
        self._mentioning, self._named, self._owned = (defaultdict[str, list[Member]](list) for _ in range(3))
        for member in members:
            self._named[member.name].append(member)
            self._owned[member.owner].append(member)
            for token in self._tokens[member.symbol]:
                self._mentioning[token].append(member)

    def of(self, helper: Member, most: int = 3) -> list[Member]:
        """The nearest members with a twin that use it, directly or through other helpers."""
        reached, seen, found = [helper], {helper.symbol}, list[Member]()
        for used in reached:
            for user in self._direct(used):
                if user.symbol not in seen:
                    seen.add(user.symbol)
                    (found if user.symbol in self._has_twin else reached).append(user)
                    if len(found) == most:
                        return found
        return found

    def _direct(self, used: Member) -> Iterator[Member]:
        its_class = used.owner.rpartition(".")[2]
        if used.kind == "body":  # it may fill a table that is declared empty
            names = sorted(self._tokens[used.symbol] & self._named.keys())
            yield from (user for name in names for user in self._named[name] if user.is_value or user.kind == "slot")
        elif used.kind == "closure":
            around = self._owned[used.owner]
            yield from (
                user for user in around if user.first_line < used.first_line <= used.last_line <= user.last_line
            )
        elif used.kind in ("constructor", "class"):
            yield from (user for user in self._owned[used.owner] if user.is_function or used.kind == "class")
            yield from self._mentioning[its_class]
        else:
            if used.kind in ("field", "slot"):
                yield from (
                    user for name in (its_class, "__init__") for user in self._named[name] if user.owner == used.owner
                )
            # A property's setter, or another version of it.
            yield from (user for user in self._named[used.name] if user.owner == used.owner)
            for user in self._mentioning[used.name]:
                shorter, longer = sorted((f"{user.owner}.", f"{used.owner}."), key=len)
                if not used.owner or longer.startswith(shorter) or its_class in self._tokens[user.symbol]:
                    yield user
