"""Counting how the corpus uses each word of its function names."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from clonelint.models.names.usage import Result, Usage, Usages, line_of
from clonelint.rules.names.misnomers.inflection import singular
from clonelint.rules.names.misnomers.subjects import Subject

_MOST_VOTES = 8  # of one project on one word, so that a habit of its own counts for little


class _Poll:
    """For each word, how its functions are shared among some answers."""

    def __init__(self, answers: int) -> None:
        self._all: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(answers))
        self._project: defaultdict[str, list[int]] = defaultdict(lambda: [0] * answers)

    def vote(self, word: str, answer: int) -> None:
        self._project[word][answer] += 1

    def end_project(self) -> None:
        for word, votes in self._project.items():
            self._all[word] += np.array(votes) * min(1, _MOST_VOTES / sum(votes))
        self._project.clear()

    def shares(self, word: str) -> list[float]:
        """With two votes that are spread evenly."""
        votes = self._all[word] + 2 / len(self._all[word])
        return list(votes / votes.sum())


def count_usages(projects: Sequence[Sequence[Subject]], fewest_projects: int) -> Usages:
    leading, echoed, as_verb, as_noun = polls = _Poll(2), _Poll(2), _Poll(len(Result)), _Poll(len(Result))
    users = Counter[str]()
    for subjects in projects:
        users.update({word for subject in subjects for word in subject.name})
        for subject in subjects:
            name, noun = subject.name, subject.name[subject.head]
            for place, word in enumerate(name if len(name) > 1 else ()):
                leading.vote(word, place == 0)
            as_verb.vote(name[0], subject.result)
            if subject.head > 0:
                echoed.vote(noun, singular(noun) in subject.body_words or singular(noun) in subject.signature_words)
                if subject.result not in (Result.NOTHING, Result.TRUTH, Result.ITSELF, Result.UNKNOWN):
                    as_noun.vote(noun, subject.result)
        for poll in polls:
            poll.end_project()

    def usage(word: str) -> Usage:
        shares = leading.shares(word)[1], echoed.shares(word)[1], as_verb.shares(word), as_noun.shares(word)
        return Usage(users[word] / len(projects), *shares)

    return Usages({word: line_of(usage(word)) for word in sorted(users) if users[word] >= fewest_projects})
