"""A slip in the user's terms: where it stands, what it should be, and why."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from clonelint.rules.names.slips.bodies import Body, Scope
from clonelint.rules.names.slips.copies import Copy
from clonelint.rules.names.slips.operators import Flip
from clonelint.rules.names.slips.opposites import Doubt
from clonelint.rules.names.slips.repairs import Repair
from clonelint.rules.names.slips.tokens import TOKEN, Atom, stem
from clonelint.rules.names.slips.weighing import is_written

_VERBS = {"string": "says", "call": "calls", "variable": "reads"}


class Remark(NamedTuple):
    message: str
    byte: int  # where it stands in the file
    width: int = 0  # characters that the repair replaces
    repair: str | None = None


def remark_on(slip: Repair | Flip | Copy, body: Body, scope: Scope) -> Remark:
    if isinstance(slip, Flip):
        return _on_operator(slip, body)
    return _on_copy(slip, body) if isinstance(slip, Copy) else _on_word(slip, body, scope)


def reason_for(doubt: Doubt, body: Body) -> str:
    """Why another word would suit the name."""
    if named := [slot.text for slot in doubt.slots if slot.kind != "string"][:2]:
        return f"it uses `{'` and `'.join(named)}`"
    if doubt.slots:
        return f"a string in it says `{doubt.word}`"
    if stem(doubt.word) in body.doc:
        return f"its documentation says `{doubt.word}`"
    takes = "takes a value" if set(body.function.parameters) - {"self", "cls"} else "takes nothing"
    return f"it {takes} and returns {'a value' if body.gives else 'nothing'}"


def _on_operator(flip: Flip, body: Body) -> Remark:
    name, token = body.function.name, body.tokens[flip.at]
    if flip.text.endswith(token) and flip.text.removesuffix(token) in ("!", "not "):
        message = f"`{name}` answers the opposite of its name; is a `{flip.text.removesuffix(token).strip()}` missing?"
    elif not flip.text:
        message = f"`{name}` answers the opposite of its name; is this `{token}` one too many?"
    else:
        message = f"`{name}` uses `{token}`; did you mean `{flip.text}`?"
    reason = f" (`{flip.donor.function.name}` has the same body)" if flip.donor else ""
    start = _offsets(body)[flip.at]
    spaces = not flip.text and body.function.body.startswith(" ", start + len(token))
    return Remark(message + reason, _byte(body, start), len(token) + spaces, flip.text)


def _on_copy(copy: Copy, body: Body) -> Remark:
    name, slot, donor = body.function.name, copy.slot, copy.donor
    is_telling = slot.kind != "string" and not slot.stems.isdisjoint(donor.name_stems - body.name_stems)
    message = f"`{name}` has the same body as `{donor.function.name}`" + f", down to `{slot.text}`" * is_telling
    at = body.first(slot)
    return Remark(f"{message}; was it pasted and never edited?", _byte(body, _start(body, _offsets(body), at, slot)))


def _on_word(repair: Repair, body: Body, scope: Scope) -> Remark:
    slot, code, places, offsets = repair.slot, body.function.body, body.places(repair.slot), _offsets(body)
    starts, written = [_start(body, offsets, at, slot) for at in places], is_written(body, places[0])
    skipped, old, new = _narrowed(slot.text, repair.text) if slot.kind == "string" else (0, slot.text, repair.text)
    verb = "writes" if written and slot.kind == "variable" else _VERBS.get(slot.kind, "uses")
    message = f"`{body.function.name}` {verb} `{old}`" + f" in {len(places)} places" * (len(places) > 1)
    if repair.is_sure:
        message += f"; did you mean `{new}`?"
    else:
        message += f", where its name says `{' '.join(word for word in repair.gained if word in body.name) or new}`"
    reasons = ", and ".join(_reasons(repair, body, scope, written))
    message += f" ({reasons})" * bool(reasons)
    first, stop = starts[0] + skipped, starts[-1] + skipped + len(old)
    if not repair.is_sure or "\n" in code[first:stop]:  # a fix is one edit of one line
        return Remark(message, _byte(body, first))
    between = [code[a + skipped + len(old) : b + skipped] for a, b in pairwise(starts)]
    return Remark(message, _byte(body, first), stop - first, new.join(["", *between, ""]))


def _reasons(repair: Repair, body: Body, scope: Scope, written: bool) -> Iterator[str]:
    text, donor = repair.text, repair.donor
    if donor and donor.tokens == body.tokens:
        yield f"`{donor.function.name}` has the same body"
    elif donor and donor.uses(repair.slot.text):
        yield f"it may be pasted from `{donor.function.name}`"
    if text in body.function.parameters and not body.uses(text):
        yield f"the parameter `{text}` is unused"
    elif (
        repair.is_known
        and repair.slot.kind in ("variable", "constant")
        and (text in scope.fields or repair.slot.is_own)
    ):
        if written and not scope.writers[text]:
            yield f"no function here writes `{text}`"
        elif not written and scope.users[text] <= scope.writers[text]:
            yield f"no function here reads `{text}`"


def _narrowed(old: str, new: str) -> tuple[int, str, str]:
    """Where two strings start to differ, and what differs in each, in whole words."""
    one, other = (re.findall(r"\\.|\w+|\W", text) for text in (old, new))
    head = min(_shared(one, other), len(one) - 1, len(other) - 1)
    tail = _shared(one[:head:-1], other[:head:-1])
    return len("".join(one[:head])), "".join(one[head : len(one) - tail]), "".join(other[head : len(other) - tail])


def _shared(one: list[str], other: list[str]) -> int:
    """The length of their common beginning."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _offsets(body: Body) -> list[int]:
    return [token.start(1) for token in TOKEN.finditer(body.function.body)]


def _start(body: Body, offsets: list[int], at: int, atom: Atom) -> int:
    return offsets[at] + body.tokens[at].rindex(atom.text)


def _byte(body: Body, offset: int) -> int:
    return body.function.body_byte + len(body.function.body[:offset].encode())
