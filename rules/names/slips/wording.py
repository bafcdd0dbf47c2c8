"""The wording of a slip: where it stands, what it should be, and why."""

import re
from collections.abc import Iterator
from itertools import pairwise

from clonelint.models.words import split_name
from clonelint.rules.names.slips.candidates.copies import CopiedBody
from clonelint.rules.names.slips.candidates.operators import WrongOperator
from clonelint.rules.names.slips.candidates.opposites import Opposite
from clonelint.rules.names.slips.candidates.word_evidence import is_report, is_seen
from clonelint.rules.names.slips.candidates.words import WrongWord, differing_words
from clonelint.rules.names.slips.proposals import Site, Wording
from clonelint.rules.names.slips.reading.bodies import Body, Scope
from clonelint.rules.names.slips.reading.sites import is_written, site_of
from clonelint.rules.names.slips.reading.tokens import TOKEN, Lexeme, stem

_VERBS = {"call": "calls", "variable": "reads"}
_PASTED_LIKENESS = 0.6  # from which two bodies of some length are too alike for chance
_SHORTEST_PASTE = 8  # tokens
_MOST_CALLERS = 200  # siblings that are searched for one


def wording_of(slip: WrongWord | WrongOperator | CopiedBody, body: Body, scope: Scope) -> Wording:
    if isinstance(slip, WrongOperator):
        return _on_operator(slip, body)
    if isinstance(slip, CopiedBody):
        return _on_copy(slip, body, scope)
    return _on_string(slip, body) if slip.slot.kind == "string" else _on_name(slip, body, scope)


def reason_for(opposite: Opposite, body: Body) -> str:
    """Why another word would suit the name."""
    if named := [slot.text for slot in opposite.slots if slot.kind != "string"][:2]:
        return f"it uses `{'` and `'.join(named)}`"
    if opposite.slots:
        return f"a string in it says `{opposite.word}`"
    if stem(opposite.word) in body.doc:
        return f"its documentation says `{opposite.word}`"
    takes = "takes a value" if body.passed else "takes nothing"
    return f"it {takes} and returns {'a value' if body.returns_value else 'nothing'}"


def _on_operator(slip: WrongOperator, body: Body) -> Wording:
    name, token, start = body.function.name, body.tokens[slip.at], _offsets(body)[slip.at]
    claim, question = f"`{name}` answers the opposite of its name", f"is this `{token}` one too many?"
    if slip.text.endswith(token) and (added := slip.text.removesuffix(token)) in ("!", "not "):
        question = f"is a `{added.strip()}` missing?"
    elif slip.text:
        claim, question = f"`{name}` uses `{token}`", ""
    reasons = (f"`{slip.donor.function.name}` has the same body",) if slip.donor else ()
    width = len(token) + (not slip.text and body.function.body.startswith(" ", start + len(token)))
    return Wording(_byte(body, start), claim, reasons=reasons, repair=slip.text, question=question, width=width)


def _on_copy(copy: CopiedBody, body: Body, scope: Scope) -> Wording:
    name, slot, donor = body.function.name, copy.slot, copy.donor
    is_telling = slot.kind != "string" and not slot.stems.isdisjoint(donor.name_stems - body.name_stems)
    claim = f"`{name}` has the same body as `{donor.function.name}`" + f", down to `{slot.text}`" * is_telling
    own = [word for word in body.name if stem(word) not in donor.name_stems]
    site = _site(slot, name, own, body, scope) if is_telling else None
    return Wording(_byte(body, _starts(body, slot)[0]), claim, "; is that meant?", offers_repair=False, site=site)


def _on_name(slip: WrongWord, body: Body, scope: Scope) -> Wording:
    slot, code, starts = slip.slot, body.function.body, _starts(body, slip.slot)
    written = is_written(body, body.places(slot)[0])
    verb = "writes" if written and slot.kind == "variable" else _VERBS.get(slot.kind, "uses")
    claim = f"`{body.function.name}` {verb} `{slot.text}`" + f" in {len(starts)} places" * (len(starts) > 1)
    stop = starts[-1] + len(slot.text)
    is_parameter = slip.text in body.function.parameters and not slot.prefix and not written
    site = _site(slot, slip.text, slip.gained, body, scope)._replace(is_seen=is_seen(slip, body, scope))
    return Wording(
        _byte(body, starts[0]),
        claim,
        _contrast(slip, body),
        tuple(_on_donor(slip, body)),
        tuple(_on_idle_name(slip, body, scope, written)),
        repair=slip.text if is_parameter and not body.uses(slip.text) else None,
        width=0 if "\n" in code[starts[0] : stop] else stop - starts[0],
        between=tuple(code[a + len(slot.text) : b] for a, b in pairwise(starts)),
        site=site,
    )


def _on_string(slip: WrongWord, body: Body) -> Wording:
    """Only its first place is repaired."""
    slot, name = slip.slot, body.function.name
    skipped, old, new = _narrowed(slot.text, slip.text)
    subject = "a message" if " " in slot.text or is_report(body, body.first(slot)) else "a string"
    is_sound = bool(old and new) and _reads_well(slip, body, slot.text[:skipped], new)
    return Wording(
        _byte(body, _starts(body, slot)[0] + skipped),
        f"{subject} in `{name}` says `{old or slot.text[1:-1]}`",
        _contrast(slip, body).replace("its name", "the function's name"),
        tuple(_on_donor(slip, body)),
        repair=new if is_sound else None,
        width=len(old),
    )


def _reads_well(slip: WrongWord, body: Body, before: str, new: str) -> bool:
    """Whether the repaired string is sure to be good English, or a well-formed key.

    It is if the words that tell the donor's name from the function's are exchanged whole and uninflected. Without a
    donor, one word must be exchanged for its opposite, and both must be uninflected.
    """
    article = re.search(r"\b(an?) $", before, re.IGNORECASE)
    if article and (article[1].lower() == "an") != (new[0].lower() in "aeiou"):
        return False
    if slip.source == "mention":
        return True
    if slip.source == "contrast":
        return len(slip.gained) == len(slip.lost) == 1 and _ending(slip.gained[0]) == _ending(slip.lost[0])
    if not slip.donor:
        return False
    own, theirs = differing_words(body.name, slip.donor.name)
    are_both_verbs = (own[:1] == body.name[:1]) == (theirs[:1] == slip.donor.name[:1])
    is_whole = (slip.gained, slip.lost) == (own, theirs) and (len(own) == len(theirs) or " " not in new)
    return is_whole and are_both_verbs and set(split_name(new)) >= set(own)


def _ending(word: str) -> str:
    return next((ending for ending in ("ing", "ed", "s") if word.endswith(ending) and stem(word) != word), "")


def _site(slot: Lexeme, guess: str, gained: list[str] | tuple[str, ...], body: Body, scope: Scope) -> Site:
    name, others = body.function.name, scope.siblings[body.function.owner].bodies[:_MOST_CALLERS]
    callers = (one.function.name for one in others if name in one.lexemes and one.lexemes[name].prefix != ".")
    return site_of(body, slot, guess, gained)._replace(callers=tuple(sorted(set(callers) - {name})))


def _contrast(slip: WrongWord, body: Body) -> str:
    words = " ".join(word for word in body.name if word in slip.gained)
    return f", where its name says `{words}`" if words else ", which says more than its name"


def _on_donor(slip: WrongWord, body: Body) -> Iterator[str]:
    if not (donor := slip.donor):
        return
    if donor.tokens == body.tokens:
        yield f"`{donor.function.name}` has the same body"
    elif donor.uses(slip.slot.text):
        is_pasted = len(body.tokens) >= _SHORTEST_PASTE and body.likeness(donor) >= _PASTED_LIKENESS
        if is_pasted:
            yield f"it may be pasted from `{donor.function.name}`"
        else:
            yield f"`{donor.function.name}` {'has the same text' if slip.slot.kind == 'string' else 'uses it too'}"


def _on_idle_name(slip: WrongWord, body: Body, scope: Scope, written: bool) -> Iterator[str]:
    text, is_field = slip.text, slip.slot.kind in ("variable", "constant") and slip.is_known
    if text in body.function.parameters and not body.uses(text):
        yield f"the parameter `{text}` is unused"
    elif is_field and (text in scope.fields or slip.slot.is_own):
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


def _starts(body: Body, slot: Lexeme) -> list[int]:
    """Where in the body each place of a lexeme starts."""
    offsets = _offsets(body)
    return [offsets[at] + body.tokens[at].rindex(slot.text) for at in body.places(slot) or [body.first(slot)]]


def _byte(body: Body, offset: int) -> int:
    return body.function.body_byte + len(body.function.body[:offset].encode())
