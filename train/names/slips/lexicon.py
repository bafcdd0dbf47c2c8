"""Learning what bodies usually hold, given a word of their name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import ECHOED, NAMED, USED, Lexicon
from clonelint.rules.names.slips.candidates.gathering import judged
from clonelint.rules.names.slips.candidates.operators import choices, keys_of
from clonelint.rules.names.slips.candidates.profiles import STANDS_IN, signature_trait, verb_key
from clonelint.rules.names.slips.reading.bodies import Scope
from clonelint.train.names.contrasts import strongest

_SHORT = 30  # tokens of a body whose words may stand in for the name's
_FEWEST_PROJECTS = 3
_RIVALS, _LEAST_STRENGTH = 4, 8

Habits = Mapping[tuple[str, str], float]  # by word and trait


def habits_of(scopes: Iterable[Scope]) -> Habits:
    """What one project adds to the lexicon."""
    counts = Counter[tuple[str, str]]()
    for scope in scopes:
        for body in judged(scope):
            keys, traits = keys_of(body), {choice.trait for choice in choices(body)}
            counts.update([(key, trait) for key in set(keys) for trait in (NAMED, *traits)])
            counts.update([(word, ECHOED) for word in body.name_stems - body.missing])
            counts.update([(word, USED) for word in body.stems])
            counts[verb_key(body), signature_trait(body)] += 1
            if len(body.tokens) <= _SHORT:
                foreign = {one for lexeme in body.lexemes.values() if lexeme.kind != "keyword" for one in lexeme.stems}
                foreign -= body.name_stems
                counts.update([(word, STANDS_IN + other) for word in body.missing for other in foreign])
    return {
        (word, trait): count / (count if trait == USED else counts[word, NAMED]) ** 0.5
        for (word, trait), count in counts.items()
    }


class Tally:
    """The lexicon of many projects, and of all but one: a judge must learn on evidence like a new project's."""

    def __init__(self, projects: Mapping[str, Habits], contrasts: Contrasts) -> None:
        self._projects = projects
        self._seen = Counter(key for habits in projects.values() for key in habits)
        self._totals: defaultdict[tuple[str, str], float] = defaultdict(float)
        for habits in projects.values():
            for key, count in habits.items():
                if self._seen[key] >= _FEWEST_PROJECTS:
                    self._totals[key] += count
        by_word = defaultdict[str, dict[str, float]](dict)
        for (word, trait), count in sorted(self._totals.items()):
            by_word[word][trait] = round(count, 1)
        self.whole = Lexicon(dict(by_word), _rivals(contrasts))

    def without(self, project: str) -> Lexicon:
        habits, own = dict(self.whole.habits), dict[str, dict[str, float]]()
        for (word, trait), count in self._projects.get(project, {}).items():
            if trait in habits.get(word, ()):
                if word not in own:
                    habits[word] = own[word] = dict(habits[word])
                is_kept = self._seen[word, trait] > _FEWEST_PROJECTS
                own[word][trait] = round(self._totals[word, trait] - count, 1) if is_kept else 0.0
        return Lexicon(habits, self.whole.rivals)


def _rivals(contrasts: Contrasts) -> dict[str, list[str]]:
    found = {
        word: [
            other
            for other, strength in others[:_RIVALS]
            if strength >= _LEAST_STRENGTH and contrasts.are_contrasting(word, other)
        ]
        for word, others in sorted(strongest(contrasts).items())
    }
    return {word: others for word, others in found.items() if others}
