"""Wrong words: the names and strings of a body that may be wrong, each with a guess at what should stand there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.memo import memo
from clonelint.models.names.lexicon import Lexicon
from clonelint.models.words import Name, spell
from clonelint.rules.names.slips.candidates.opposites import is_class_name
from clonelint.rules.names.slips.reading.bodies import Body, Scope, Siblings, nearest
from clonelint.rules.names.slips.reading.sites import forwards_parameters, is_on_super, is_written
from clonelint.rules.names.slips.reading.tokens import Lexeme, lexeme_of, respelled, stem, stems

LONGEST = 320  # tokens of a body that is searched for a wrong word
_TINY, _SHORT, _LONG = 24, 60, 120
_LEAST_LIKENESS, _CLOSE_LIKENESS = 0.3, 0.45  # to its donor: for a long body, and for any guess to count
_TELLING_ECHO = 0.45  # the share of bodies that repeat a word of their name, from which its absence tells
_MOST_CANDIDATES, _MOST_NAMESAKES = 6, 24
_ACCESSORS = frozenset({"get", "set", "is"})
_AROUND_A_FIELD = ("return", "=", ";")
_FUNCTION_NAME = re.compile(r"[A-Za-z]\w*(?:_|[a-z][A-Z])\w+|\w+(?=\()")

SOURCES = ("sibling", "contrast", "namesake", "mention", "receiver")


class WrongWord(NamedTuple):
    slot: Lexeme
    text: str  # the guess
    is_known: bool  # the file has the guess as a name
    gained: Name  # the words that only the guess has
    lost: Name  # the words that only the slot has
    donor: Body | None  # the sibling whose name the slot would suit
    source: str  # one of SOURCES


class _Guess(NamedTuple):
    slot: Lexeme
    text: str
    is_known: bool


class Search:
    """The search of one function for wrong words."""

    def __init__(self, body: Body, siblings: Siblings, scope: Scope, lexicon: Lexicon) -> None:
        self._body, self._siblings, self._scope, self._lexicon = body, siblings, scope, lexicon
        slots = [lexeme for lexeme in body.lexemes.values() if lexeme.kind != "keyword"]
        if scope.is_java and len(body.tokens) <= _SHORT:
            slots += [lexeme for lexeme in body.variables.values() if self._is_inherited(lexeme)]
        self._slots, self._alike = slots, list(self._alike_siblings())
        shared = slots if self._alike else [a for a in slots if a.text in siblings.echoing or a.text in siblings.named]
        self._donors = {slot: donor for slot in shared if (donor := self._donor(slot))}

    def wrong_words(self) -> list[WrongWord]:
        """At most one for a slot: the first whose guess is a known name, or else the first."""
        body, found = self._body, dict[Lexeme, WrongWord]()
        guesses = [self._from_siblings(), self._from_contrasts()]
        guesses += [self._from_namesakes(), self._from_mentions(), self._from_receivers()] if body.missing else []
        for source, listed in zip(SOURCES, guesses, strict=False):
            for guess in listed:
                if guess.slot not in found or (guess.is_known and not found[guess.slot].is_known):
                    one = self._wrong_word(guess, source)
                    if one and self._is_worth_screening(one) and not self._is_idiom(one):
                        found[guess.slot] = one
        return list(found.values())[:_MOST_CANDIDATES]

    def may_be_promising(self) -> bool:
        """Whether any of its wrong words could be. That is far cheaper to tell than which they are."""
        body = self._body
        return _may_be_textbook(body) or any(_is_like(body, *one) for one in self._donors.items())

    def opposed(self, word: str, other: str) -> WrongWord | None:
        """The first slot that has the `other` word where the name has this one."""
        for slot in self._slots:
            for at in (at for at, found in enumerate(slot.words) if stem(found) == stem(other)):
                if one := self._wrong_word(self._spelled(slot, at, at + 1, [(word,)]), "contrast"):
                    return one
        return None

    def _alike_siblings(self) -> Iterator[tuple[Body, frozenset[str]]]:
        """Neighbours whose name is much like this one, each with its other words, if the body has all of those."""
        body = self._body
        for other in nearest(self._siblings.bodies, body):
            theirs = other.name_stems - body.name_stems
            is_alike = len(theirs) < len(other.name_stems) and other.name[0] == body.name[0]
            if theirs and theirs <= body.stems and is_alike:
                yield other, theirs

    def _is_inherited(self, variable: Lexeme) -> bool:
        """Java declares a local by a type before it, or as a lambda's parameter."""
        tokens, at = self._body.tokens, self._body.first(variable)
        before = tokens[at - 1] if at else ";"
        is_declared = before != "return" and (before.isidentifier() or before[0] in ".>]")
        return not (is_declared or variable.text in self._body.function.parameters or "->" in tokens)

    def _donor(self, slot: Lexeme) -> Body | None:
        """The sibling whose name best explains the slot's foreign words."""
        body, echoing, named = self._body, self._siblings.echoing, self._siblings.named
        others = [other for other, theirs in self._alike if theirs <= slot.stems]
        if slot.text in echoing:
            others += nearest(echoing[slot.text], body)
        if slot.text in named:
            others += nearest(named[slot.text], body, 2)
        if not others:
            return None
        foreign, size = slot.stems - body.name_stems, len(body.tokens)

        def distance(other: Body) -> float:
            unexplained = len((other.name_stems ^ body.name_stems) - foreign) + len(foreign - other.name_stems) / 2
            return unexplained + 3 * abs(len(other.tokens) - size) / (len(other.tokens) + size)

        suited = (
            other
            for other in others
            if not foreign.isdisjoint(other.name_stems) or (other.name != body.name and other.tokens == body.tokens)
        )
        return min(suited, key=distance, default=None)

    def _from_siblings(self) -> Iterator[_Guess]:
        """The sibling's words in the slot become this function's."""
        body = self._body
        for slot, donor in self._donors.items():
            is_near = 0.6 < len(body.tokens) / len(donor.tokens) < 1.6
            shared = len(body.name_stems & donor.name_stems)
            is_alike = len(body.name_stems ^ donor.name_stems) <= 2 * shared + 2 * is_near
            is_suited = is_alike or len(body.tokens) <= _TINY or (slot.kind == "string" and donor.uses(slot.text))
            if (is_suited and not body.missing <= donor.name_stems) or (is_near and body.likeness(donor) >= 0.5):
                yield from self._exchanged(slot, donor.name)

    def _exchanged(self, slot: Lexeme, other: Name) -> Iterator[_Guess]:
        name = self._body.name
        own, theirs = differing_words(name, other)
        stale = stems(theirs) - self._body.name_stems
        places = [at for at, word in enumerate(slot.words) if stem(word) in stale]
        if not places or not own:  # one name only says more than the other
            if slot.words == other[-len(slot.words) :] and (rest := name[len(other) - len(slot.words) :]):
                yield self._spelled(slot, 0, len(slot.words), [rest])
            return
        start = stop = places[0]
        while stop < len(slot.words) and stem(slot.words[stop]) in stale:
            stop += 1
        unused = [stem(word) not in slot.stems for word in theirs]
        head, tail = unused.index(False), unused[::-1].index(False)
        aligned = own[min(head, len(own) - 1) :]
        aligned = aligned[: max(1, len(aligned) - tail)]
        yield self._spelled(slot, start, stop, [aligned, own, own[1:], own[-1:]])

    def _from_contrasts(self) -> Iterator[_Guess]:
        """A word that is often mixed up with one of the name becomes that one."""
        body = self._body
        for word in body.name:
            for other in self._lexicon.rivals.get(word, ()):
                if (other_stem := stem(other)) in body.stems and other_stem not in body.name_stems:
                    is_plain = stem(word) in body.missing or len(body.tokens) <= _SHORT
                    for slot in self._slots:
                        if other_stem in slot.stems and stem(word) not in slot.stems:
                            at = list(map(stem, slot.words)).index(other_stem)
                            guess = self._spelled(slot, at, at + 1, [(word,)])
                            if is_plain or (guess.text in body.lexemes and len(body.tokens) <= _LONG):
                                yield guess

    def _from_namesakes(self) -> Iterator[_Guess]:
        """A name of the file that has a word which the body lacks, for a slot that is like it, or is one of few."""
        body, scope, is_short = self._body, self._scope, len(self._body.tokens) <= _SHORT
        if not (self._donors or is_short):
            return
        exact = [one for subject in (body.name, body.name[1:]) for one in scope.known.get("".join(subject), ())]
        exact += [one for one in map(lexeme_of, body.passed) if one and one.text not in body.variables]
        listed = (scope.having.get(one, ()) for one in sorted(body.missing))
        near = [one for names in listed if len(names) <= _MOST_NAMESAKES for one in names]
        in_reach = body.name_stems | body.all_stems
        for known in dict.fromkeys([one for one in (*exact, *near) if one.stems <= in_reach]):
            if known.stems.isdisjoint(body.missing) or len(rest := known.stems - body.name_stems) > 2:
                continue
            slots = [slot for slot in self._slots if slot.kind == known.kind and rest <= slot.stems]
            most = 1 if known.text == body.function.name else 3
            is_open = len(slots) <= most and is_short and known in exact and not rest
            for slot in slots:
                is_near = len(slot.stems ^ known.stems) <= 2 * len(slot.stems & known.stems)
                if (is_open or is_near) and slot.stems & body.name_stems <= known.stems and self._fits(known, slot):
                    yield _Guess(slot, known.text, True)

    def _from_mentions(self) -> Iterator[_Guess]:
        """A string that names a sibling which the body doesn't call should name this function."""
        body = self._body
        for slot in self._slots:
            for name in _names_in(slot.text) if slot.kind == "string" else ():
                if (
                    name in self._siblings.named
                    and not body.uses(name)
                    and body.function.name not in body.function.body
                ):
                    self._donors[slot] = self._siblings.named[name][0]
                    yield _Guess(slot, slot.text.replace(name, body.function.name, 1), False)

    def _from_receivers(self) -> Iterator[_Guess]:
        """A member whose receiver may have another that is named more like the function. Only the index can tell."""
        body, name = self._body, self._body.function.name
        if name in body.lexemes and body.lexemes[name].prefix == ".":
            return
        for slot in self._slots:
            if slot.kind == "call" and (slot.prefix or body.is_java):
                if self._is_delegate(slot) or self._is_near(slot):
                    yield _Guess(slot, name, False)
            elif slot.kind in ("variable", "constant") and (self._is_accessed(slot) or self._is_near(slot)):
                subject = body.name[body.name[0] in _ACCESSORS or len(body.name) > len(slot.words) :] or body.name
                yield _Guess(slot, spell(subject, slot.text, camel=body.is_java), False)

    def _is_near(self, slot: Lexeme) -> bool:
        """Whether a member has at least half the words of the name, and few others."""
        body, shared = self._body, slot.stems & self._body.name_stems
        is_near = 2 * len(shared) >= max(len(body.name_stems), len(slot.stems)) and not shared <= _ACCESSORS
        return is_near and len(body.tokens) <= _SHORT and not body.missing <= _ACCESSORS

    def _is_delegate(self, slot: Lexeme) -> bool:
        """Whether a call is on `super`, or passes the parameters on in a tiny body."""
        body = self._body
        if slot.prefix != "." or (len(body.tokens) > _TINY and not body.uses("super") and "self" not in body.tokens):
            return False
        at = body.first(slot)
        if is_on_super(body, at):
            return True
        is_last = len(body.tokens) - at <= 2 * len(body.passed) + 3
        return len(body.tokens) <= _TINY and is_last and forwards_parameters(body, at)

    def _is_accessed(self, slot: Lexeme) -> bool:
        """Whether a tiny body returns or writes this field, or has no other constant, and lacks its name's subject."""
        body = self._body
        if len(body.tokens) > _TINY or stem(body.name[-1]) not in body.missing:
            return False
        if slot.kind == "constant":
            return slot.prefix == "." and sum(one.kind == "constant" for one in self._slots) == 1
        at = body.first(slot)
        is_returned = body.tokens[0] == "return" and body.tokens[at + 1 :] in ([], [";"]) and at <= 2
        return is_returned or (len(body.passed) == 1 and is_written(body, at))

    def _spelled(self, slot: Lexeme, start: int, stop: int, choices: list[Name]) -> _Guess:
        """The slot with the first choice of words that makes a known name, or else with the first."""
        for words in filter(None, choices) if slot.kind != "string" else ():
            letters = "".join([*slot.words[:start], *words, *slot.words[stop:]])
            known = [one for one in self._scope.known.get(letters, ()) if one.kind == slot.kind]
            for one in sorted(known, key=lambda one: (one.text[0] == "_") != (slot.text[0] == "_")):
                if self._fits(one, slot):
                    return _Guess(slot, one.text, True)
        return _Guess(slot, respelled(slot, start, stop, choices[0]), False)

    def _fits(self, known: Lexeme, slot: Lexeme) -> bool:
        """A parameter can't follow a dot, and a function that calls itself is no repair."""
        function = self._body.function
        if known.text in function.parameters and known.text not in self._scope.fields and not known.prefix:
            return not slot.prefix
        if known.text == function.name and slot.kind == "call" and slot.prefix != ".":
            is_recursion = bool(slot.prefix or self._body.is_static or self._scope.is_java)
            return len(self._siblings.named[function.name]) > 1 or not is_recursion
        return True

    def _wrong_word(self, guess: _Guess, source: str) -> WrongWord | None:
        """None unless the guess gains a word of the name, and loses none."""
        body, slot, new = self._body, guess.slot, lexeme_of(guess.text)
        if not new or "".join(new.words) == "".join(slot.words):
            return None
        gained = tuple(word for word in new.words if stem(word) not in slot.stems)
        lost = tuple(word for word in slot.words if stem(word) not in new.stems)
        if source == "receiver":
            gained = tuple(word for word in gained if stem(word) in body.missing)
            lost = tuple(word for word in lost if stem(word) not in body.name_stems)
        if not stems(lost).isdisjoint(body.name_stems) or (gained and stems(gained).isdisjoint(body.name_stems)):
            return None
        donor = self._donors.get(slot)
        is_copy = donor is not None and donor.tokens == body.tokens
        is_change = (gained and (lost or source in ("receiver", "mention"))) or (is_copy and (gained or lost))
        return WrongWord(*guess, gained, lost, donor, source) if is_change else None

    def _is_worth_screening(self, one: WrongWord) -> bool:
        """Most guesses have too little behind them for any forest to keep them."""
        body, size = self._body, len(self._body.tokens)
        if one.source in ("mention", "receiver"):
            return True
        likeness = body.likeness(one.donor) if one.donor else 0.0
        if likeness >= _CLOSE_LIKENESS or (one.slot.kind == "string" and one.donor and one.donor.uses(one.slot.text)):
            return True
        is_rival = any(stem(old) in stems(self._lexicon.rivals.get(new, ())) for new in one.gained for old in one.lost)
        if size > _SHORT and likeness < _LEAST_LIKENESS:
            return is_rival and size <= _LONG and stems(one.gained).isdisjoint(body.all_stems)
        if is_rival or not one.is_known or one.donor:
            return is_rival or one.is_known
        is_telling = any(self._lexicon.echo(stem(word)) >= _TELLING_ECHO for word in one.gained)
        is_alike = one.text != body.function.name or not one.slot.stems.isdisjoint(body.name_stems)
        return size <= 40 and is_telling and is_alike

    def _is_idiom(self, one: WrongWord) -> bool:
        body = self._body
        is_plural = one.donor is not None and one.donor.name_stems == body.name_stems
        is_view = one.slot.kind == "call" and not body.is_static and is_swapped(one, body)
        is_accessor = _ACCESSORS.issuperset((*one.gained, *one.lost)) and "set" not in (*one.gained, *one.lost)
        return is_plural or is_view or is_accessor or is_class_name(one.slot, body) or self._leads_on(one)

    def _leads_on(self, one: WrongWord) -> bool:
        """Whether it gets to its own word one call later, as `writeLock().unlock()` does."""
        tokens, at = self._body.tokens, self._body.first(one.slot)
        following = [lexeme_of(token) for token in tokens[at + 2 : at + 3] if tokens[at + 1] == ")"]
        return any(next_ and next_.prefix == "." and next_.stems & stems(one.gained) for next_ in following)


def is_promising(one: WrongWord, body: Body) -> bool:
    """Whether the body is like its donor's, or may be a textbook slip. Hardly any other gets past the judge."""
    if one.donor and _is_like(body, one.slot, one.donor):
        return True
    if not _may_be_textbook(body):
        return False
    if one.slot.kind == "call":
        return one.slot.prefix == "." and one.text == body.function.name and is_one_word_off(one.slot, body)
    return one.slot.kind == "variable" and is_plain_accessor(body)


def _is_like(body: Body, slot: Lexeme, donor: Body) -> bool:
    """An error's message is also pasted without the code around it."""
    is_message = slot.kind == "string" and " " in slot.text and donor.uses(slot.text) and body.name[0] == donor.name[0]
    return is_message or body.likeness(donor) >= _LEAST_LIKENESS


def is_one_word_off(slot: Lexeme, body: Body) -> bool:
    """Whether it is the function's name but for one word, and shares more with it than an accessor's verb."""
    own, theirs = differing_words(body.name, slot.words)
    return len(own) == len(theirs) == 1 < len(body.name) - (body.name[0] in _ACCESSORS)


def is_plain_accessor(body: Body) -> bool:
    """Whether it is a getter or setter that touches one thing alone."""
    return body.name[0] in ("get", "set") and len(set(body.tokens).difference(_AROUND_A_FIELD, body.passed)) == 1


def is_tiny(body: Body) -> bool:
    """Whether it is one statement, or one more beside a call on `super`."""
    return body.function.statements <= 1 + body.uses("super")


def _may_be_textbook(body: Body) -> bool:
    if not body.missing or not is_tiny(body):
        return False
    calls = (one for one in body.lexemes.values() if one.kind == "call" and one.prefix == ".")
    return is_plain_accessor(body) or any(is_one_word_off(one, body) for one in calls)


def is_swapped(one: WrongWord, body: Body) -> bool:
    """Whether the function and its donor have each other's word, as two methods of a reversed view do."""
    donor = one.donor
    if not donor or len(donor.name) != len(body.name) or body.uses(one.text):
        return False
    return donor.uses(one.text) and not donor.uses(one.slot.text) and donor.shape == body.shape


def differing_words(one: Name, other: Name) -> tuple[Name, Name]:
    """The words of each name, between those that the two begin and end with."""
    start, end, most = 0, 0, min(len(one), len(other))
    while start < most and one[start] == other[start]:
        start += 1
    while start + end < most and one[-1 - end] == other[-1 - end]:
        end += 1
    return one[start : len(one) - end], other[start : len(other) - end]


@memo(1 << 12)
def _names_in(string: str) -> list[str]:
    """The words of a string that are spelled as only a function's name is."""
    return _FUNCTION_NAME.findall(string[:200])
