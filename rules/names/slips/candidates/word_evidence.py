"""Computing the features of a wrong word."""

import re
from itertools import pairwise

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import ECHOED, NAMED, USED, Lexicon
from clonelint.models.words import split_name, split_text
from clonelint.rules.names.slips.candidates.profiles import STANDS_IN, name_key
from clonelint.rules.names.slips.candidates.word_features import Donor, Replacement, Slot, Words
from clonelint.rules.names.slips.candidates.words import SOURCES, WrongWord, is_swapped
from clonelint.rules.names.slips.reading.bodies import Body, Scope, Siblings, nearest
from clonelint.rules.names.slips.reading.sites import forwards_parameters, is_on_super, is_written
from clonelint.rules.names.slips.reading.tokens import lexeme_of, stem, stems

_REPORTING = re.compile(r"throw|raise|log|warn|print|assert|check|require|error|fail", re.IGNORECASE)
_KINDS = ("string", "constant", "type", "call", "variable")
_QUALIFIER = re.compile(r"\w+\.|\s|\bfinal\b")
_NO_DONOR = (-1,) * len(Donor._fields)


class WordEvidence:
    """The features of one function's wrong words."""

    def __init__(self, body: Body, siblings: Siblings, scope: Scope, lexicon: Lexicon, contrasts: Contrasts) -> None:
        self._body, self._siblings, self._scope, self._lexicon, self._contrasts = (
            body,
            siblings,
            scope,
            lexicon,
            contrasts,
        )
        function = body.function
        self._parameters = stems(split_name(" ".join(function.parameters)))
        self._types = stems(split_name(" ".join([function.returns, *function.parameter_types])))
        self._doc, self._partners, self._peers = set(body.doc), siblings.partners(body), siblings.peers(body)
        self._comments = scope.comments_in(body)[:600]

    def of(self, repair: WrongWord, repairs: int) -> tuple[float, ...]:
        """All of word_features.FEATURES but the profile."""
        places = self._body.places(repair.slot)
        donor = self._donor(repair, repair.donor) if repair.donor else _NO_DONOR
        return *self._slot(repair, places), *self._words(repair), *self._replacement(repair, places, repairs), *donor

    def _slot(self, repair: WrongWord, places: list[int]) -> Slot:
        body, slot, tokens, at = self._body, repair.slot, self._body.tokens, places[0]
        before, written = tokens[at - 1] if at else "", is_written(body, at)
        users, echoes = self._siblings.receivers if slot.prefix == "." else ({}, {})
        others, receiver = users.get(before, 1) - 1, lexeme_of(before) if slot.prefix == "." and before else None
        slot_users = self._scope.users[slot.text] - (slot.text in body.lexemes)
        suits = len(self._siblings.echoing.get(slot.text, ())) - (not slot.stems.isdisjoint(body.name_stems))
        shared, is_string = len(slot.stems & body.name_stems), slot.kind == "string"
        return Slot(
            source=SOURCES.index(repair.source),
            role=_KINDS.index(slot.kind),
            dotted=slot.prefix == ".",
            own=slot.is_own,
            on_super=is_on_super(body, at),
            written=written,
            returned="return" in tokens[max(0, at - 3) : at],
            in_condition=any(token in ("if", "if (", "if(", "elif") for token in tokens[max(0, at - 5) : at]),
            is_field=slot.text in self._scope.fields,
            is_method=slot.text in self._siblings.named,
            times=len(places),
            tokens_before=at,
            tokens_after=len(tokens) - places[-1],
            slot_words=len(slot.words),
            slot_shared=shared,
            slot_users=slot_users,
            slot_writers=self._scope.writers[slot.text] - written if slot.kind == "variable" else -1,
            slot_suits=suits,
            slot_strangers=slot_users - suits,
            is_argument=sum(token[-1] == "(" for token in tokens[:at]) > tokens[:at].count(")"),
            gets_parameters=forwards_parameters(body, at),
            calls=sum(lexeme.kind == "call" for lexeme in body.lexemes.values()),
            receiver_users=others,
            receiver_echo=echoes.get(before, 0) / others if others else -1,
            receiver_gained=receiver is not None and not receiver.stems.isdisjoint(stems(repair.gained)),
            is_prose=is_string and " " in slot.text,
            is_report=is_report(body, at),
            is_explained=not is_string and (slot.text in body.function.doc or slot.text in self._comments),
            slot_nearness=2 * shared / (len(slot.stems) + len(body.name_stems)),
        )

    def _words(self, repair: WrongWord) -> Words:
        body, lexicon, title = self._body, self._lexicon, self._siblings.title_stems
        gained, lost = stems(repair.gained) & body.name_stems, stems(repair.lost)
        pairs = [(new, old) for new in repair.gained[:3] for old in repair.lost[:3]] or [("", "")]
        contrast, (new, old) = max((self._contrasts.between(*pair), pair) for pair in pairs)
        stand_ins = [(lexicon.count(stem(one), STANDS_IN + stem(other)), stem(one)) for one, other in pairs]
        stands_in, replaced = max(stand_ins)
        lexemes, rivals = [*body.lexemes.values(), *body.variables.values()], lexicon.rivals.get(new, ())
        rarest = min(sorted(lost), key=lambda word: lexicon.count(word, USED), default="")
        letters = body.function.body.lower().replace("_", "")
        named = self._siblings.by_stem
        alike = nearest(min((named[word] for word in sorted(gained)), key=len, default=[]), body)
        return Words(
            gained=len(repair.gained),
            lost=len(repair.lost),
            gained_verb=stem(body.name[0]) in gained,
            gained_missing=len(gained & body.missing) / (len(gained) or 1),
            gained_absent=len(gained - body.all_stems) / (len(gained) or 1),
            gained_elsewhere=sum(not gained.isdisjoint(lexeme.stems) for lexeme in lexemes),
            lost_elsewhere=sum(not lost.isdisjoint(lexeme.stems) for lexeme in lexemes) - 1,
            gained_inside=any(len(word) > 2 and word in letters for word in gained - body.all_stems),
            gained_in_parameters=not gained.isdisjoint(self._parameters),
            lost_in_parameters=not lost.isdisjoint(self._parameters),
            gained_in_types=not gained.isdisjoint(self._types),
            lost_in_types=not lost.isdisjoint(self._types),
            gained_in_class=not gained.isdisjoint(title),
            lost_in_class=not lost.isdisjoint(title),
            gained_in_doc=not gained.isdisjoint(self._doc),
            lost_in_doc=not lost.isdisjoint(self._doc),
            lost_in_comment=bool(self._comments) and not lost.isdisjoint(map(stem, split_text(self._comments))),
            lost_in_code=any(one.kind != "string" and lost & one.stems for one in lexemes if one != repair.slot),
            same_swaps=sum(bool(lost) and lost <= other.stems and gained <= other.missing for other in alike),
            kept_words=sum(gained <= other.stems for other in alike),
            same_start=any(one[:3].startswith(other[:3]) or other.startswith(one) for one, other in pairs),
            same_end=any(one.endswith(other) or other.endswith(one) for one, other in pairs),
            digits=any(map(str.isdigit, repair.gained)),
            contrast=contrast.together,
            parallel_contrast=contrast.parallel,
            gained_contrasts=contrast.first,
            lost_contrasts=contrast.second,
            rival_rank=rivals.index(old) if old in rivals else 9,
            stands_in=stands_in,
            stands_in_share=stands_in / (lexicon.count(replaced, NAMED) + 2),
            stood_in_for=max(lexicon.count(stem(other), STANDS_IN + stem(one)) for one, other in pairs),
            gained_echo=max(map(lexicon.echo, gained), default=-1),
            gained_count=min((lexicon.count(word, NAMED) for word in gained), default=-1),
            lost_count=lexicon.count(rarest, USED),
            lost_echo=max(map(lexicon.echo, lost), default=-1),
            lost_named=(lexicon.count(rarest, ECHOED) + 0.5) / (lexicon.count(rarest, USED) + 2),
        )

    def _replacement(self, repair: WrongWord, places: list[int], repairs: int) -> Replacement:
        body, scope, slot, text = self._body, self._scope, repair.slot, repair.text
        function, words, at = body.function, split_name(text), places[0]
        old_type, new_type = self._type_of(slot.text), self._type_of(text)
        taken = function.parameter_types[-1] if function.parameters else ""
        wanted = _plain_type(taken if is_written(body, at) or function.returns == "void" else function.returns)
        theirs = [(peer.name_stems, lexeme) for peer in self._peers if (lexeme := lexeme_of(peer.tokens[at]))]
        return Replacement(
            known=repair.is_known,
            is_seen=is_seen(repair, body, scope),
            is_swapped=is_swapped(repair, body),
            analogues=self._analogues(repair, at),
            is_parameter=text in function.parameters,
            repair_is_field=text in scope.fields,
            is_own_name=text == function.name,
            is_namesake=words in (body.name, body.name[1:]),
            repair_extra=len(stems(words) - body.name_stems),
            name_covered=len(stems(words) & body.name_stems) / len(body.name_stems),
            in_body=text in body.lexemes,
            repair_users=scope.users[text] - (text in body.lexemes),
            repair_writers=scope.writers[text] if slot.kind == "variable" else -1,
            same_type=_agreement(old_type, new_type),
            slot_type_fits=_agreement(old_type, wanted),
            repair_type_fits=_agreement(new_type, wanted),
            partners=len(self._partners),
            partners_use_slot=sum(other.uses(slot.text) or _has_words(other, repair.lost) for other in self._partners),
            partners_use_repair=sum(text in other.lexemes for other in self._partners),
            peers=len(theirs),
            peers_echo=sum(bool((name - body.name_stems) & lexeme.stems) for name, lexeme in theirs)
            / (len(theirs) or 1),
            peers_same=sum(lexeme.text == slot.text and name.isdisjoint(stems(repair.lost)) for name, lexeme in theirs),
            rival_repairs=repairs,
            slot_named=self._lexicon.count(name_key(slot.words), NAMED),
            repair_named=self._lexicon.count(name_key(words), NAMED),
        )

    def _analogues(self, repair: WrongWord, at: int) -> int:
        """Where the slot keeps no word, an analogue follows the same token."""
        body, slot, count = self._body, repair.slot, 0
        kept, before = slot.stems - stems(repair.lost), body.tokens[at - 1] if at else ""
        for other in nearest(self._siblings.bodies, body):
            if kept <= other.stems and (own := other.name_stems - body.name_stems - other.missing):
                alike = (one for one in other.lexemes.values() if one.kind == slot.kind and own & one.stems)
                count += any(
                    kept <= one.stems and (kept or (before, other.spellings[one.text]) in other.pairs) for one in alike
                )
        return count

    def _type_of(self, name: str) -> str:
        """The type of a field, of what a method returns, or of a parameter."""
        function = self._body.function
        if field := self._siblings.fields.get(name) or self._scope.fields.get(name):
            return _plain_type(field.type)
        if name in self._siblings.named:
            return _plain_type(self._siblings.named[name][0].function.returns)
        return _plain_type(dict(zip(function.parameters, function.parameter_types, strict=True)).get(name, ""))

    def _donor(self, repair: WrongWord, donor: Body) -> Donor:
        body, one, other = self._body, self._body.function, donor.function
        own, theirs = body.name_stems - donor.name_stems, donor.name_stems - body.name_stems
        pairs = [(a, b) for a in body.name if stem(a) in own for b in donor.name if stem(b) in theirs]
        lexemes = [*body.lexemes.values(), *body.variables.values()]
        tokens, at = ["", *body.tokens, ""], body.first(repair.slot) + 1
        mine, its = set(body.tokens), set(donor.tokens)
        return Donor(
            name_distance=len(own) + len(theirs),
            name_shared=len(body.name_stems) - len(own),
            names_contrast=max((self._contrasts.between(*pair).parallel for pair in pairs[:9]), default=0),
            likeness=body.likeness(donor),
            same_shape=len(body.tokens) == len(donor.tokens) and body.shape == donor.shape,
            same_tokens=body.tokens == donor.tokens,
            same_signature=(one.returns, one.parameter_types) == (other.returns, other.parameter_types),
            same_doc=bool(one.doc) and one.doc.split() == other.doc.split(),
            distance=donor.place - body.place,
            is_slot=other.name == repair.slot.text,
            spells_donor="".join(donor.name) in "".join(repair.slot.words),
            has_slot=donor.uses(repair.slot.text),
            has_repair=repair.text in donor.lexemes,
            has_gained=not donor.all_stems.isdisjoint(stems(repair.gained)),
            calls_this=one.name in donor.lexemes,
            donor_missing=len(donor.missing),
            donor_deprecated="deprecat" in f"{other.decorators}{other.doc}".lower(),
            edited=sum(not own.isdisjoint(lexeme.stems) and not donor.uses(lexeme.text) for lexeme in lexemes),
            unedited=sum(not theirs.isdisjoint(lexeme.stems) and donor.uses(lexeme.text) for lexeme in lexemes),
            same_place=sum(pair in donor.pairs for pair in pairwise(tokens[at - 1 : at + 2])),
            added=_lacking_words(mine - its, own, one.parameters),
            dropped=_lacking_words(its - mine, theirs, other.parameters),
            added_negation=bool(body.negations - donor.negations),
            slot_covers=len(theirs & repair.slot.stems) / (len(theirs) or 1),
            lost_explained=len(stems(repair.lost) & theirs) / (len(repair.lost) or 1),
            donor_uses_own=not own.isdisjoint(donor.stems),
        )


def is_seen(repair: WrongWord, body: Body, scope: Scope) -> bool:
    """Whether the file uses the guess on the slot's receiver, which shows that it exists."""
    at = body.first(repair.slot)
    token = body.tokens[at].replace(repair.slot.text, repair.text)
    if repair.slot.prefix == ".":
        return repair.is_known and (body.tokens[at - 1], token) in scope.members_used
    users = scope.siblings[body.function.owner].echoing.get(repair.text, ()) if repair.slot.is_own else ()
    return repair.text != body.function.name and any(token in other.tokens for other in nearest(users, body))


def is_report(body: Body, at: int) -> bool:
    """Whether a token is thrown, logged or printed."""
    return any(_REPORTING.search(token) for token in body.tokens[max(0, at - 6) : at] if token[0] not in "\"'")


def _lacking_words(tokens: set[str], words: frozenset[str], parameters: tuple[str, ...]) -> int:
    return sum(
        not (lexeme := lexeme_of(token)) or lexeme.stems.isdisjoint(words) for token in tokens.difference(parameters)
    )


def _has_words(body: Body, words: tuple[str, ...]) -> bool:
    return bool(words) and stems(words) <= body.stems


def _plain_type(declared: str) -> str:
    return "" if declared == "void" else _QUALIFIER.sub("", declared).lower().replace("integer", "int")


def _agreement(one: str, other: str) -> int:
    return 0 if not one or not other else 1 if one == other else -1
