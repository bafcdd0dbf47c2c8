"""Learning which words contrast, from the functions that share a class."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.words import Name, split_text
from clonelint.train.data.corpus import Example

_STRONG = 150
_LARGEST_GROUP = 12  # more names that differ in one place are a list of fields, not a contrast


def learn_contrasts(examples: Iterable[Example], fewest_projects: int) -> Contrasts:
    """The examples come project by project, and file by file."""
    together, parallel = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for _, project in itertools.groupby(examples, key=lambda example: example.path.partition("/")[0]):
        files = (list(file) for _, file in itertools.groupby(project, key=lambda example: example.path))
        found = {contrast for file in files for contrast in _contrasts_in(file)}
        together.update({pair for pair, _ in found})
        parallel.update(pair for pair, is_parallel in found if is_parallel)
    kept = sorted(pair for pair, projects in together.items() if projects >= fewest_projects)
    words = Counter[str]()
    for pair in kept:
        words.update(dict.fromkeys(pair, together[pair]))
    pairs = {" ".join(pair): (together[pair], parallel[pair]) for pair in kept}
    contrasts = Contrasts(pairs, dict(sorted(words.items())), {})
    strong = {
        word: [other for other, strength in found[:2] if strength >= _STRONG]
        for word, found in strongest(contrasts).items()
    }
    return Contrasts(pairs, contrasts.words, {word: others for word, others in strong.items() if others})


def strongest(contrasts: Contrasts) -> dict[str, list[tuple[str, float]]]:
    """Each word's contrasts, strongest first: common ones, and more so the fewer others the two words have."""
    strengths: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for pair, (together, parallel) in contrasts.pairs.items():
        first, second = pair.split()
        strength = (together + parallel) ** 3 / (contrasts.words[first] * contrasts.words[second]) ** 0.5
        strengths[first][second] = strengths[second][first] = strength
    return {word: sorted(found.items(), key=lambda entry: -entry[1]) for word, found in strengths.items()}


def _contrasts_in(file: list[Example]) -> Iterator[tuple[tuple[str, str], bool]]:
    """Each pair of words that alone tells two siblings apart, and whether their bodies differ in little else."""
    by_rest: defaultdict[tuple[str, Name, Name], dict[str, Example]] = defaultdict(dict)
    for example in file:
        for place, word in enumerate(name := example.name):
            by_rest[example.context.owner, name[:place], name[place + 1 :]][word] = example
    for (_, before, after), group in by_rest.items():
        if 1 < len(group) <= (_LARGEST_GROUP if before or after else 2):
            bodies = {word: Counter(split_text(example.context.body)) for word, example in group.items()}
            for first, second in itertools.combinations(sorted(group), 2):
                one, other = bodies[first], bodies[second]
                yield (first, second), one != other and (one & other).total() >= 0.7 * max(one.total(), other.total())
