"""What the body of a function usually holds, given a word of its name."""

from collections.abc import Mapping, Sequence

LEXICON = "lexicon.json"

# The traits that every word has. Others are a word that stands in for this one, an operator, or a kind of signature.
NAMED, ECHOED, USED = "#", "=", "@"  # it is in the name; it is in the name and the body; it is in the body

_NONE: Mapping[str, float] = {}


class Lexicon:
    def __init__(self, habits: Mapping[str, Mapping[str, float]], rivals: Mapping[str, Sequence[str]]) -> None:
        """`habits` counts functions by word and trait. A project adds about the square root of its own count.

        `rivals` has the words that a word is most easily mixed up with.
        """
        self.habits, self.rivals = habits, rivals

    def count(self, word: str, trait: str) -> float:
        return self.habits.get(word, _NONE).get(trait, 0.0)

    def share(self, word: str, trait: str, prior: float = 0.0) -> float:
        """Of the functions with the word in their name. A word never seen has the `prior`."""
        habits = self.habits.get(word, _NONE)
        return (habits.get(trait, 0.0) + 2 * prior) / (habits.get(NAMED, 0.0) + 2)

    def echo(self, word: str) -> float:
        """How often the body has this word of its name."""
        return self.share(word, ECHOED, 0.6)
