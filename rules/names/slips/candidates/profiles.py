"""A function's profile: the features of the function as a whole, which every candidate of it shares."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.names.lexicon import NAMED, Lexicon
from clonelint.models.words import Name
from clonelint.rules.names.slips.reading.bodies import NEGATIONS, Body, Scope, Siblings
from clonelint.rules.names.slips.reading.tokens import stem, stems

STANDS_IN = "~"  # before a stem, the trait of a body that has it and lacks the name's word

_INVERTING = NEGATIONS | stems(("negation", "inversion", "flip", "flipped", "rotate", "transpose", "mirror", "swap"))
_EXCUSE = re.compile(
    r"alias|same as|synonym|equivalent|shorthand|convenience|compatib|legacy|instead|intention|on purpose|deliberate"
    r"|fall ?back|by default|identical|@see|wrapper",
    re.IGNORECASE,
)


class Profile(NamedTuple):
    java: bool
    size: int
    statements: int
    lexemes: int
    parameters: int
    unused_parameters: int
    name_words: int
    private: bool
    dunder: bool
    override: bool
    is_property: bool
    deprecated: bool
    static: bool
    local: bool
    stub: bool
    negations: int
    reversed_class: bool
    has_doc: bool
    has_comment: bool
    has_excuse: bool  # the docstring or a comment says "same as", or the like
    beside_tests: bool
    overloads: int
    class_size: int
    class_echo: float
    copies: int
    uses_own_name: bool
    missing_words: int  # of the name, that no member, callee, constant or string has
    absent_words: int  # that no variable has either
    missing_surprise: float  # in nats, by how often other bodies have those words
    absent_surprise: float
    unexplained: float  # the same for the worst word, if the body has none that often stands in for it
    present_echo: float
    verb_missing: bool
    subject_missing: float
    idle_namesake: bool  # a field is named as the function is, and the function doesn't use it
    rival_in_body: bool
    signature_share: float  # of the functions with this first word, that take and return what this one does
    verb_count: float


def signature_trait(body: Body) -> str:
    """What a function takes and returns, as the lexicon counts it."""
    function, takes = body.function, bool(body.passed)
    if body.tokens[-3:] == ["return", "this", ";"] or body.tokens[-2:] == ["return", "self"]:
        result = "itself"
    else:
        result = "truth" if function.returns.lower().startswith("bool") else "value" * body.returns_value
    return f"{'takes' * takes}:{result}"


def verb_key(body: Body) -> str:
    return f"^{stem(body.name[0])}"


def name_key(name: Name) -> str:
    return f"={' '.join(map(stem, name))}"


def profile(body: Body, siblings: Siblings, scope: Scope, lexicon: Lexicon) -> Profile:
    function, missing, verb = body.function, body.missing, verb_key(body)
    decorators, absent = " ".join(function.decorators).lower(), missing and missing - body.all_stems
    surprises = {word: -math.log(1.001 - lexicon.echo(word)) for word in missing}
    subject, comments = body.name[1:] or body.name, scope.comments_in(body)
    return Profile(
        java=scope.is_java,
        size=len(body.tokens),
        statements=function.statements,
        lexemes=len(body.lexemes),
        parameters=len(function.parameters),
        unused_parameters=sum(one not in body.variables for one in body.passed),
        name_words=len(body.name),
        private=function.name[0] == "_" or "private " in function.signature,
        dunder=function.name.endswith("__"),
        override="override" in decorators,
        is_property="property" in decorators or ".setter" in decorators,
        deprecated="deprecat" in decorators or "deprecat" in function.doc.lower() or "eprecat" in function.body,
        static=body.is_static,
        local=function.local,
        stub=function.stub,
        negations=len(body.negations),
        reversed_class=not _INVERTING.isdisjoint(siblings.title_stems),
        has_doc=bool(function.doc),
        has_comment=bool(comments) and not comments.startswith("/**"),
        has_excuse=_EXCUSE.search(f"{function.doc[:600]} {comments[:600]}") is not None,
        beside_tests=scope.has_tests,
        overloads=len(siblings.named[function.name]),
        class_size=len(siblings.bodies),
        class_echo=siblings.echo_share,
        copies=len(siblings.copies(body)),
        uses_own_name=function.name in body.lexemes,
        missing_words=len(missing),
        absent_words=len(absent),
        missing_surprise=math.fsum(surprises.values()),
        absent_surprise=math.fsum(surprises[word] for word in absent),
        unexplained=max((surprises[word] - 8 * stand_in(word, body, lexicon) for word in absent), default=-1),
        present_echo=math.fsum(lexicon.echo(word) for word in body.name_stems - missing),
        verb_missing=verb[1:] in missing,
        subject_missing=sum(stem(word) in missing for word in subject) / len(subject),
        idle_namesake=any(not body.uses(name) for name in siblings.fields_named.get(subject, ()))
        or any(not body.uses(name) for name in siblings.fields_named.get(body.name, ())),
        rival_in_body=any(_rivals_in(body, lexicon)),
        signature_share=lexicon.share(verb, signature_trait(body), 0.25),
        verb_count=lexicon.count(verb, NAMED),
    )


def stand_in(word: str, body: Body, lexicon: Lexicon) -> float:
    """How often a body that lacks this word of its name has, instead, the likeliest of this body's words."""
    habits = lexicon.habits.get(word)
    if not habits:
        return 0.0
    most = max([habits.get(STANDS_IN + other, 0.0) for other in body.stems], default=0.0)
    return most / (habits.get(NAMED, 0.0) + 2)


def _rivals_in(body: Body, lexicon: Lexicon) -> Iterator[bool]:
    for word in body.name:
        if stem(word) in body.missing:
            yield from (stem(other) in body.all_stems for other in lexicon.rivals.get(word, ())[:2])
