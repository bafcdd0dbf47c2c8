#!/usr/bin/env python3
"""What each part of the clone model is worth.

On the ports, the rule's scorers are fitted anew without the hidden evidence, with each suite held out in turn. On the
contest test problems, the hidden channels' weights are set to zero. Then it shows what the search alone finds,
and how much each feature of the exact comparison weighs. It needs the `train` extra.
"""

import argparse
from pathlib import Path

import numpy as np

from clonelint.models.clones.embedding import BLIND_WIDTH, SKETCH_WIDTH, Embedding
from clonelint.models.clones.model import TwoChannelModel
from clonelint.models.folders import SHIPPED_CLONE_MODEL
from clonelint.rules.clones.evidence import EVIDENCE, PARTICULARS
from clonelint.train.clones.comparing import compared, trees_of
from clonelint.train.clones.judging import Trials, fit_judge
from clonelint.train.clones.metrics import mean_average_precision
from clonelint.train.clones.scenes import Scene, scenes
from clonelint.train.data import contest

# By the first word of a feature's name. The blind sketch mixes both channels, so either alone does without it.
HIDDEN = {
    "all": (),
    "no network": ("tree",),
    "words alone": ("tree", "shapes", "blind"),
    "tree alone": ("words", "identifiers", "literals", "comments", "titles", "named", "blind"),
}


def without_network(scene: Scene) -> Scene:
    """The network's vector is the last third of the blind view. The other two grow to take its place."""
    scales = np.ones(SKETCH_WIDTH)
    scales[-BLIND_WIDTH:] = np.repeat([1.5**0.5, 1.5**0.5, 0], BLIND_WIDTH // 3)

    def blinded(file: Embedding) -> Embedding:
        sketches = np.frombuffer(file.sketches, np.int8).reshape(-1, SKETCH_WIDTH) * scales
        return file._replace(sketches=sketches.round().clip(-127, 127).astype(np.int8).tobytes())

    return scene._replace(sides=[{path: blinded(file) for path, file in side.items()} for side in scene.sides])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that `clonelint train data` wrote")
    parser.add_argument("--model", type=Path, default=SHIPPED_CLONE_MODEL)
    args = parser.parse_args()
    model = TwoChannelModel(args.model)
    programs = contest.read_programs(contest.split_path(args.data, "test"))
    matrices, truth = compared(programs, lambda *sides: dict(model.cosines(*map(trees_of, sides))))
    trials = Trials(list(scenes(args.data, model.embed)))

    def show(row: str, figures: dict[str, float]) -> None:
        print(f"{row}:", ", ".join(f"{name} {value:.3f}" for name, value in figures.items()), flush=True)

    for row, hidden in HIDDEN.items():
        own = Trials(list(map(without_network, trials.scenes))) if row == "no network" else trials
        kept = (
            weight * matrices[name] for name, weight in model.thresholds["pair_weights"].items() if name not in hidden
        )
        figures = fit_judge(own, [name for name in EVIDENCE if name.partition("_")[0] in hidden])[1]
        show(row, figures | {"contest MAP": mean_average_precision(np.asarray(sum(kept)), truth)})
    whole = [number for number, scene in enumerate(trials.scenes) if scene.kind in ("plain", "disguised")]
    true = sum(len(trials.scenes[number].pairs) for number in whole)
    print(f"{trials.truth[np.isin(trials.scene, whole)].sum()} of the {true} true pairs are candidates.")
    scorers = [model.thresholds[scorer]["direct"] for scorer in ("affinity", "judge")]
    spreads = dict(zip(PARTICULARS, trials.exact[trials.truth].std(0), strict=True))
    show("log-odds for a usual change", {f: max(abs(own[f]) for own in scorers) * spreads[f] for f in PARTICULARS})


if __name__ == "__main__":
    main()
