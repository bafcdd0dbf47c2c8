#!/usr/bin/env python3
"""What each channel of the clone model is worth, and what its search loses against trying every pair.

On the ports, the rule's scorers are fitted anew without the hidden channel, with each suite held out in turn. On the
contest test problems, the hidden channel's weights are set to zero. It needs the `train` extra.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from clonelint.models.clones.model import TwoChannelModel
from clonelint.models.clones.similarity import cosines
from clonelint.models.folders import SHIPPED_CLONE_MODEL
from clonelint.rules.clones.evidence import EVIDENCE, STANDING
from clonelint.rules.clones.pairs import judged
from clonelint.train.clones.judging import Trials, fit_judge
from clonelint.train.clones.metrics import mean_average_precision, same_problem
from clonelint.train.clones.scenes import Scene, scenes
from clonelint.train.data import contest

TREE = ("tree", "shapes")
WORDS = ("words", "identifiers", "literals", "comments", "borrowed", "titles", "named")
# The blind sketch mixes both channels, so either row alone does without it. All rows share the search's candidates.
HIDDEN = {"words alone": (*TREE, "blind"), "tree alone": (*WORDS, "blind"), "both": ()}


def contest_maps(model: TwoChannelModel, data: Path) -> Iterator[float]:
    python, java = contest.by_language(contest.read_programs(contest.split_path(data, "test")))
    truth = same_problem([program.problem for program in python], [program.problem for program in java])
    matrices = dict(cosines(*([model.embed(program.tree()) for program in side] for side in (python, java))))
    for hidden in HIDDEN.values():
        kept = [
            weight * matrices[name] for name, weight in model.thresholds["pair_weights"].items() if name not in hidden
        ]
        yield mean_average_precision(np.sum(kept, axis=0), truth)


def reported(model: TwoChannelModel, scene: Scene, exhaustive: bool) -> set[tuple[int, int]]:
    found = judged(model, list(scene.java.values()), list(scene.python.values()), exhaustive=exhaustive)
    return {(pair.java, pair.python) for pair in found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that `clonelint train data` wrote")
    parser.add_argument("--model", type=Path, default=SHIPPED_CLONE_MODEL)
    args = parser.parse_args()
    model = TwoChannelModel(args.model)
    trials = Trials(list(scenes(args.data, model.embed)))
    for (row, hidden), contest_map in zip(HIDDEN.items(), contest_maps(model, args.data), strict=True):
        features = [name for name in (*STANDING, *EVIDENCE) if name.partition("_")[0] in hidden]
        figures = fit_judge(trials, features)[1] | {"contest MAP": contest_map}
        print(f"{row}:", ", ".join(f"{name} {value:.3f}" for name, value in figures.items()), flush=True)

    whole = [scene for scene in trials.scenes if scene.kind in ("plain", "disguised")]
    outcomes = [(reported(model, scene, False), reported(model, scene, True)) for scene in whole]
    kept, possible = (
        sum(len(searched & all_pairs) for searched, all_pairs in outcomes),
        sum(len(o[1]) for o in outcomes),
    )
    print(f"The search reports {kept} of the {possible} pairs that trying every pair reports.")


if __name__ == "__main__":
    main()
