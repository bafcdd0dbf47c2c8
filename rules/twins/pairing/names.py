"""What declared names say about which members are twins."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clonelint.models.twins.members import Profile
from clonelint.models.twins.scores import Matrix
from clonelint.models.words import key_of, split_name
from clonelint.rules.twins.pairing.keys import CONSTRUCTOR, member_key

Mask = NDArray[np.bool_]  # [Java functions, Python functions]

# What names add to the log-odds that the bodies give. They are set and not fitted, as the only truth is made of names.
_SAME_NAME = 16  # outweighs any two bodies: a port that keeps a name means that function
_CONVENTIONAL_NAME = 12  # `toString` and `__str__`, a getter and a property, two constructors: yields to the same name
_CONVENTIONAL_ELSEWHERE = 4  # the same, outside the paired class: any class may have those
_SHARED_WORDS = 3  # if all the words are shared, or an overloaded name was extended
_OTHER_NAME = -6  # for no word in common, in a port that keeps all its other names


def name_odds(java: Sequence[Profile], python: Sequence[Profile], is_home: Mask) -> Matrix:
    """The log-odds that the names add. `is_home` marks the functions whose classes are paired with each other."""
    by_name: dict[str, list[int]] = defaultdict(list)
    for row, profile in enumerate(java):
        by_name[member_key(profile.member)].append(row)
    overloads = Counter(profile.member.title for profile in java)
    named = np.zeros((len(java), len(python)), np.float32)
    for column, profile in enumerate(python):
        member, words = profile.member, split_name(profile.member.name)
        # Python has no overloads, so `add` becomes `add_one` and `add_range`.
        for stem in ("".join(words[:length]) for length in range(1, len(words))):
            named[[row for row in by_name[stem] if overloads[java[row].member.title] > 1], column] = _SHARED_WORDS
        if member.kind != "constructor":
            named[by_name[member_key(member)], column] = _SAME_NAME
        keys = [CONSTRUCTOR] if member.kind == "constructor" else map(key_of, profile.other_names)
        rows = [row for key in keys for row in by_name[key]]
        named[rows, column] = np.where(is_home[rows, column], _CONVENTIONAL_NAME, _CONVENTIONAL_ELSEWHERE)

    left, right = (np.array([profile.member.kind == "constructor" for profile in side]) for side in (java, python))
    # The more names a port keeps, the more it says that two names differ.
    kept = max((named.any(axis) & ~made).sum() / max(1, (~made).sum()) for axis, made in ((1, left), (0, right)))
    of_longer, of_shorter = _shared_words(java, python)
    unnamed = _SHARED_WORDS * of_longer + _OTHER_NAME * kept * (1 - of_shorter)
    # An overload whose name was kept is merged into that function, unless another extends the name.
    unnamed += _OTHER_NAME * ((named == _SAME_NAME) & is_home).any(1, keepdims=True) * (of_shorter < 1)
    return np.asarray(np.where(named, named, unnamed), np.float32)


def _shared_words(java: Sequence[Profile], python: Sequence[Profile]) -> tuple[Matrix, Matrix]:
    """The words that two names share, as a part of the longer name and of the shorter."""
    by_word: dict[str, list[int]] = defaultdict(list)
    for row, profile in enumerate(java):
        for word in set(split_name(profile.member.name)):
            by_word[word].append(row)
    shared = np.zeros((len(java), len(python)), np.float32)
    for column, profile in enumerate(python):
        for word in set(split_name(profile.member.name)):
            shared[by_word[word], column] += 1
    left, right = (np.array([len(split_name(one.member.name)) or 1 for one in side]) for side in (java, python))
    return shared / np.maximum.outer(left, right), shared / np.minimum.outer(left, right)
