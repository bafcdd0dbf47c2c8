"""Building the shipped kind of clone model."""

import dataclasses
from pathlib import Path

import numpy as np
import torch

from clonelint.models.clones.nodes import nodes_of
from clonelint.models.clones.terms import terms_of
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, write_part
from clonelint.models.layers import Ints
from clonelint.train.clones import calibration
from clonelint.train.clones.examples import Group, Groups, library_trees, named_functions
from clonelint.train.clones.fitting import CloneSettings, common_tokens, fit
from clonelint.train.clones.term_weights import TermCounts, TermTables
from clonelint.train.clones.tree_encoder import TreeEncoder
from clonelint.train.data import contest
from clonelint.train.data.solutions import read_solutions
from clonelint.train.data.suites import read_suites
from clonelint.train.progress import progress
from clonelint.train.runs import Checkpoint, begin, load_preset, publishing, save_weights


def train(data: Path, out: Path, preset: str = "default") -> None:
    settings = load_preset(CloneSettings, "clones", preset)
    # Calibration needs these, and the end of training is too late to say so.
    next(read_suites(data))
    contest.read_programs(contest.split_path(data, "valid"))

    sources, terms = _read_sources(data, settings.files_a_project)
    if not any(len(groups) > 1 and settings.mixture.get(source) for source, groups in sources.items()):
        raise ClonelintError(f"{data}: no source in the preset's mixture has two problems in both languages")
    tokens = common_tokens(sources, settings.tokens)
    device = begin(settings.seed)
    network = TreeEncoder(len(tokens), settings.width, settings.layers, settings.dimensions)
    checkpoint = Checkpoint(out, settings, [tokens.tolist(), list(map(len, sources.values()))])
    with publishing(out) as folder:
        fit(network.to(device), sources, tokens, settings, checkpoint)
        save(network, tokens, terms, settings, folder)
        calibration.calibrate(folder, data)
    checkpoint.discard()


def save(network: TreeEncoder, tokens: Ints, terms: TermTables, settings: CloneSettings, folder: Path) -> None:
    tables = {"tokens": tokens, **terms}
    save_weights(network, folder, {name: torch.from_numpy(np.asarray(table)) for name, table in tables.items()})
    write_part(folder, DESCRIPTION, {"kind": "two-channel", "settings": dataclasses.asdict(settings)})


def _read_sources(data: Path, files_a_project: int) -> tuple[dict[str, list[Group]], TermTables]:
    counts, sources = TermCounts(), {source: Groups() for source in ("contest", "solutions", "library")}
    exercises = {"contest": contest.read_programs(contest.split_path(data, "train")), "solutions": read_solutions(data)}
    for source, programs in exercises.items():
        for program in progress(programs, f"Reading the {source} programs"):
            nodes = nodes_of(tree := program.tree())
            sources[source].add(program.problem, program.language, nodes)
            counts.add(source, program.language, terms_of(tree, nodes).keys)
    for tree in progress(library_trees(data, files_a_project), "Reading library code"):
        counts.add("library", tree.language, terms_of(tree, nodes_of(tree)).keys)
        for name, nodes in named_functions(tree):
            sources["library"].add(name, tree.language, nodes)
    return {source: groups.in_both_languages() for source, groups in sources.items()}, counts.weights()
