"""Through which twins a member without one counts: the other side may do inline what this side has a helper for."""

from collections.abc import Collection, Sequence

from clonelint.models.twins.members import Member


def users_of(helper: Member, members: Sequence[Member], has_twin: Collection[str]) -> list[Member]:
    """The members with a twin that use it, directly or through other helpers. The nearest come first."""
    tokens = {member.symbol: frozenset(member.code.split(" ")) for member in members}
    reached, seen = [helper], {helper.symbol}
    for used in reached:
        for user in members if used.symbol not in has_twin else ():
            if user.symbol not in seen and _uses(user, tokens[user.symbol], used, tokens[used.symbol]):
                seen.add(user.symbol)
                reached.append(user)
    return [member for member in reached if member.symbol in has_twin]


def _uses(user: Member, mentioned: frozenset[str], used: Member, its_tokens: frozenset[str]) -> bool:
    names_its_class = used.owner.rpartition(".")[2] in mentioned
    if used.kind == "body":  # it may fill a table that is declared empty
        return user.is_value and user.name in its_tokens
    if used.kind == "closure":
        return user.first_line < used.first_line and used.last_line <= user.last_line
    if used.kind == "constructor":
        return (user.is_function and user.owner == used.owner) or (bool(used.owner) and names_its_class)
    if used.kind == "field" and user.kind == "constructor" and user.owner == used.owner:
        return True
    if used.title == user.title:  # a property's setter, or another version of it
        return True
    shorter, longer = sorted((f"{user.owner}.", f"{used.owner}."), key=len)
    is_in_reach = not used.owner or longer.startswith(shorter) or names_its_class
    return is_in_reach and used.name in mentioned
