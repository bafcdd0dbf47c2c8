"""The slip model: what bodies usually hold, and the judges that weigh a slip. It needs no network."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.folders import DESCRIPTION, THRESHOLDS, read_part
from clonelint.models.names.lexicon import LEXICON, Lexicon

KINDS = ("word", "opposite", "operator", "copy")  # each has a judge of its own
GATE = "gate"  # the bar of the judge of opposites from which a name deserves the cost of the network


class SlipModel(NamedTuple):
    lexicon: Lexicon
    judges: Mapping[str, Any]  # a stored Forest for each of KINDS
    log_odds: Mapping[str, Mapping[str, float]]  # the least that pass, by sensitivity and kind


def load_slip_model(folder: Path) -> SlipModel:
    lexicon = read_part(folder, LEXICON, "habits", "rivals")
    bars = (f"log_odds.{level}.{kind}" for level in ("quiet", "audit") for kind in (*KINDS, GATE))
    return SlipModel(
        Lexicon(lexicon["habits"], lexicon["rivals"]),
        read_part(folder, DESCRIPTION, *KINDS),
        read_part(folder, THRESHOLDS, *bars)["log_odds"],
    )
