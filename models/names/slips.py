"""The slip model: what bodies usually hold, the forests that screen candidates, and the judge. It needs no network."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, THRESHOLDS, read_part
from clonelint.models.names.lexicon import LEXICON, Lexicon

KINDS = ("word", "opposite", "operator", "copy")  # each has a screen of its own
GATE = "gate"  # the bar of the screen of opposites from which a name deserves the cost of the network
JUDGE = "judge.json"
_LEVELS = ("quiet", "audit")


class Judge(NamedTuple):
    """The forest that has the last word. It does without numpy, which a run that finds all in the cache never loads."""

    forest: Mapping[str, Any]  # a stored Forest
    log_odds: Mapping[str, float]  # the least that are reported, by sensitivity
    paste_odds: Mapping[str, float]  # those of the screen of copies from which a copy is reported without the forest

    def __call__(self, evidence: Mapping[str, float]) -> float:
        """The log-odds of one case."""
        try:
            asks, numbers, right = (self.forest[part] for part in ("asks", "numbers", "right"))
            row, odds = [evidence[name] for name in self.forest["features"]], float(self.forest["offset"])
            for node in self.forest["roots"]:
                while right[node] > 0:
                    node += right[node] if row[asks[node]] > numbers[node] else 1
                odds += numbers[node]
        except (KeyError, TypeError, IndexError) as error:
            raise ClonelintError(f"the model's trees are damaged: {error!r}") from error
        return odds


class SlipModel(NamedTuple):
    lexicon: Lexicon
    screens: Mapping[str, Any]  # a stored Forest for each of KINDS
    log_odds: Mapping[str, Mapping[str, float]]  # the least that pass, by sensitivity and kind
    judge: Judge


def load_slip_model(folder: Path) -> SlipModel:
    lexicon = read_part(folder, LEXICON, "habits", "rivals")
    bars = (f"log_odds.{level}.{kind}" for level in _LEVELS for kind in (*KINDS, GATE))
    return SlipModel(
        Lexicon(lexicon["habits"], lexicon["rivals"]),
        read_part(folder, DESCRIPTION, *KINDS),
        read_part(folder, THRESHOLDS, *bars)["log_odds"],
        load_judge(folder),
    )


def load_judge(folder: Path) -> Judge:
    bars = (f"{name}.{level}" for name in ("log_odds", "paste_odds") for level in _LEVELS)
    stored = read_part(folder, JUDGE, "forest", *bars)
    return Judge(stored["forest"], stored["log_odds"], stored["paste_odds"])
