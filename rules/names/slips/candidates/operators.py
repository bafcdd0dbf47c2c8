"""Wrong operators: the operators and truth values of a short body, each against its opposites."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import Lexicon
from clonelint.rules.names.slips.candidates.profiles import Profile, name_key, verb_key
from clonelint.rules.names.slips.reading.bodies import Body, Siblings, nearest
from clonelint.rules.names.slips.reading.tokens import lexeme_of, stem

_LONGEST = 56  # tokens
_MOST_CHOICES, _LEAST_LEAD = 2, 0.8
_SORTS = (
    *(("==", "!="), ("is", "is not"), ("in", "not in"), ("true", "false"), ("True", "False")),
    *(("<", ">", "<=", ">="), ("+", "-", "*", "/"), ("+=", "-="), ("++", "--"), ("&", "|", "^"), ("&=", "|=")),
    *(("&&", "||"), ("and", "or"), ("<<", ">>")),
)
_SORT_OF = {operator: number for number, sort in enumerate(_SORTS) for operator in sort}
_AGAINST_ZERO = {">": ("==", "<"), ">=": ("<", "<="), "<": (">=", ">"), "<=": (">", ">=")}
_ALIKE = {"is": "==", "is not": "!=", "True": "true", "False": "false", "and": "&&", "or": "||", "None": "null"}
_NEGATIONS, _NEGATIVES = ("!", "not"), frozenset({"not", "no", "non"})
_ASKING = _NEGATIVES | {"is", "has", "get"}


class Choice(NamedTuple):
    """A token as the lexicon knows it, with what else could stand there."""

    at: int
    trait: str
    others: dict[str, str]  # the traits, by the text that would replace the token
    sort: int


class WrongOperator(NamedTuple):
    at: int
    text: str
    donor: Body | None  # a sibling with the same body


class Evidence(NamedTuple):
    """A lead is the log of how much more often a word of the name goes with the repair than with the token."""

    sort: int
    is_insertion: bool
    with_constant: bool
    best_lead: float
    worst_lead: float
    verb_lead: float
    last_lead: float
    whole_lead: float
    best_share: float  # of the functions with the word of the best lead, those that have the repair
    best_count: float
    choices: int
    same_sort: int
    has_opposite: bool
    negations: int
    branches: int
    returned: bool
    tokens_after: int
    name_negates: bool
    doc_negates: bool
    truth: bool
    has_donor: bool
    donor_contrast: float
    donor_lead: float
    donor_distance: int
    opposed_peers: int  # that differ in this token alone
    operand_shared: float  # the share of the name's words, but for its verb, that the operand has
    operand_foreign: int  # the operand's other words
    is_whole: bool  # the body only returns what the operator gives


FEATURES = (*Profile._fields, *Evidence._fields)


def keys_of(body: Body) -> list[str]:
    """The keys under which the lexicon counts a function's operators: its first word, its whole name, and its words."""
    return [verb_key(body), name_key(body.name), *map(stem, body.name)]


def choices(body: Body) -> Iterator[Choice]:
    """The operators that could be another."""
    tokens = body.tokens
    if len(tokens) > _LONGEST or (tokens[0] == "return" and len(body.lexemes) == 2 and tokens[1] in _SORT_OF):
        return  # a constant fits any name
    for at, token in () if _SORT_OF.keys().isdisjoint(tokens) else enumerate(tokens):
        if token in _SORT_OF:
            before, after = tokens[at - 1] if at else ";", tokens[at + 1] if at + 1 < len(tokens) else ";"
            if _is_operator(token, before, after) and not (token == "in" and "for" in tokens):
                operand, sort = _ALIKE.get(after, after) if after in ("0", "-", "null", "None") else "", _SORT_OF[token]
                others = _AGAINST_ZERO.get(token, _SORTS[sort]) if operand == "0" else _SORTS[sort]
                traits = {other: _trait(other, operand) for other in others if other != token}
                yield Choice(at, _trait(token, operand), traits, sort)
    if tokens[0] == "return" and body.function.statements == 1 and len(tokens) > 1:
        yield from _negation(body, "!" if body.is_java else "not ")


def _is_operator(token: str, before: str, after: str) -> bool:
    """Whether a token is an operator, and no type's bracket, sign, star before an argument, or joint of strings."""
    if token.lower() in ("true", "false", "++", "--"):
        return True
    if token in ("<", ">", ">>"):
        kinds = [lexeme.kind for lexeme in map(lexeme_of, (before, after)) if lexeme]
        return "type" not in kinds and before not in "<?." and after not in "(>?,"
    return before[-1] not in "(,=[\"'" and before != "return" and (token != "+" or after[0] not in "\"'")


def _trait(operator: str, operand: str) -> str:
    trait = _ALIKE.get(operator, operator) + operand
    return "!=0" if trait == ">0" else trait


def _negation(body: Body, negation: str) -> Iterator[Choice]:
    """The negation of all that is returned, if that asks what the name asks, or whether something is empty."""
    tokens = body.tokens
    lexemes = sorted(
        (lexeme for lexeme in body.lexemes.values() if lexeme.kind != "keyword"), key=lambda one: one.kind == "call"
    )
    is_question = body.function.returns.lower().startswith("bool") or body.name[0] in ("is", "has", "bool")
    if not is_question or not 0 < len(lexemes) <= 3 or any(token in _SORT_OF for token in tokens):
        return
    if body.name_stems - _ASKING == lexemes[-1].stems - _ASKING:
        agrees = _NEGATIVES.isdisjoint(body.name) == _NEGATIVES.isdisjoint(lexemes[-1].words)
        plain, negated = ("?", "?!") if agrees else ("?!", "?")
    elif lexemes[-1].stems - {"is"} == {stem("empty")}:
        plain, negated = "==0", "!=0"
    else:
        return
    if tokens[1] in _NEGATIONS:
        yield Choice(1, negated, {"": plain}, len(_SORTS))
    else:
        yield Choice(1, plain, {negation + tokens[1]: negated}, len(_SORTS))


def wrong_operators(
    body: Body, siblings: Siblings, lexicon: Lexicon, contrasts: Contrasts
) -> Iterator[tuple[WrongOperator, Evidence]]:
    if not 0 < len(found := list(choices(body))) <= _MOST_CHOICES:
        return
    keys, tokens = keys_of(body), body.tokens
    copies = [other for other in nearest(siblings.copies(body), body) if other.name != body.name]
    donor = min(copies, key=lambda other: len(other.name_stems ^ body.name_stems), default=None)
    for at, trait, others, sort in found:
        leads, text = max(
            ((leads_of(keys, trait, other, lexicon), text) for text, other in others.items()),
            key=lambda entry: max(entry[0]) + min(entry[0]),
        )
        if max(leads) + min(leads) < _LEAST_LEAD and not (donor and sort < len(_SORTS)):
            continue
        best, repaired = keys[leads.index(max(leads))], [*tokens[:at], text, *tokens[at + 1 :]]
        opposed = len(siblings.by_tokens.get(tuple(repaired), ()))
        theirs = leads_of(keys_of(donor), trait, others[text], lexicon) if donor else [0.0]
        pairs = (
            [(a, b) for a in body.name for b in donor.name if a not in donor.name and b not in body.name]
            if donor
            else []
        )
        subject, operand = body.name_stems - _ASKING, _operand(body, at)
        evidence = Evidence(
            sort=sort,
            is_insertion=sort == len(_SORTS) and bool(text),
            with_constant=trait.endswith(("0", "null")),
            best_lead=max(leads),
            worst_lead=min(leads),
            verb_lead=leads[0],
            last_lead=leads[-1],
            whole_lead=leads[1],
            best_share=lexicon.share(best, others[text]),
            best_count=lexicon.count(best, others[text]),
            choices=len(found),
            same_sort=sum(other.sort == sort for other in found),
            has_opposite=text in tokens,
            negations=sum(token in _NEGATIONS or token == "-" for token in tokens),
            branches=sum(token in ("if", "if (", "if(", "?", "try", "for", "for (") for token in tokens),
            returned=tokens[0] == "return",
            tokens_after=len(tokens) - at,
            name_negates=not _NEGATIVES.isdisjoint(body.name),
            doc_negates=not _NEGATIVES.isdisjoint(body.doc),
            truth=body.function.returns.lower().startswith("bool"),
            has_donor=donor is not None,
            donor_contrast=max((contrasts.between(*pair).parallel for pair in pairs[:9]), default=0),
            donor_lead=max(theirs) + min(theirs),
            donor_distance=len(donor.name_stems ^ body.name_stems) if donor else -1,
            opposed_peers=opposed,
            operand_shared=len(subject & operand) / (len(subject) or 1),
            operand_foreign=len(operand - body.name_stems - _ASKING),
            is_whole=body.function.statements == 1 and len(found) == 1 and len(tokens) - at <= 5,
        )
        is_spelled_out = not donor and "not" in body.stems and "not" in body.name  # as in `isNotEmpty`
        if _is_worth_screening(evidence) and not is_spelled_out:
            yield WrongOperator(at, text, donor), evidence


def _operand(body: Body, at: int) -> frozenset[str]:
    """The stems of what a comparison tests, or of all that a negation negates."""
    tokens = body.tokens[:at] if at > 1 else body.tokens
    return frozenset[str]().union(*(one.stems for one in map(lexeme_of, tokens[-5:]) if one and one.kind != "keyword"))


def _is_worth_screening(found: Evidence) -> bool:
    """The token must suit a sibling with the same body and a contrasting name, or be rare under this name."""
    if found.has_donor:
        return found.donor_lead < 0 and found.donor_contrast > 0
    if found.opposed_peers or found.choices > 1:  # in a reversed order, `__lt__` and `__gt__` have each other's
        return False
    if found.sort == len(_SORTS):  # a negation
        return True
    if found.branches or not found.returned:
        return False
    return found.with_constant or (found.best_share >= 0.12 and found.whole_lead >= 2)


def leads_of(keys: list[str], trait: str, other: str, lexicon: Lexicon) -> list[float]:
    return [math.log((lexicon.count(key, other) + 0.5) / (lexicon.count(key, trait) + 0.5)) for key in keys]
