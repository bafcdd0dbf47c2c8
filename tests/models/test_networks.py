"""The numpy networks compute what the torch ones do, with the shipped weights."""

import math

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from samples import EXAMPLES

from clonelint.languages import language_of
from clonelint.languages.lowering import lower
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.clones.network import encode
from clonelint.models.clones.nodes import nodes_of
from clonelint.models.clones.tree_input import tree_input
from clonelint.models.folders import DESCRIPTION, SHIPPED_CLONE_MODEL, SHIPPED_NAME_MODEL, WEIGHTS, read_part
from clonelint.models.layers import Layers
from clonelint.models.names.context import contexts_of
from clonelint.models.names.input import END, START
from clonelint.models.names.model import load_predictor
from clonelint.models.words import split_name
from clonelint.train.clones.tree_encoder import TreeEncoder
from clonelint.train.names import folder as name_export

SYNTAXES = [parse(text, language_of(path)) for path, text in EXAMPLES.items()]
FUNCTIONS = [
    (context, split_name(function.name))
    for module in map(outline, [*SYNTAXES, parse("def get_zorblax(self):\n    return self.zorblax\n", "python")])
    for function, context in zip(module.functions, contexts_of(module), strict=True)
    if not function.constructor
]


@pytest.fixture(scope="module")
def predictor():
    return load_predictor(SHIPPED_NAME_MODEL)


def test_the_name_model_agrees_with_torch_alone_and_in_a_batch(predictor):
    network, vocabulary = name_export.load(SHIPPED_NAME_MODEL)
    for context, name in FUNCTIONS:
        reading = predictor.read(
            [context, context.without_body(), FUNCTIONS[0][0]], [name, ("get", "the", "last", "one")]
        )
        encoded = vocabulary.encode(context)
        inputs = (*encoded[:3], [START, *vocabulary.encode_name(name, encoded), END])
        expected = network(*(torch.tensor([row]) for row in inputs)).item()
        assert predictor.scores([context], [name])[0][0] == pytest.approx(expected, abs=1e-3)
        assert reading is None or sum(reading.log_probabilities) == pytest.approx(expected, abs=1e-3)


def test_a_word_outside_the_vocabulary_is_copied(predictor):
    context, name = FUNCTIONS[-1]
    assert name in dict(predictor.beam(context, 4))
    assert predictor.read([context], [("get", "quuxify")]) is None


@pytest.mark.parametrize("width", [1, 8, 100])
def test_a_beam_counts_no_name_twice(predictor, width):
    for context, _ in FUNCTIONS[:: 4 if width == 100 else 1]:
        beam = predictor.beam(context, width)
        whole = [(name, probability) for name, probability in beam if "*" not in name]
        assert 0 < len(dict(whole)) == len(whole) <= width
        assert sum(probability for _, probability in beam) <= 1.001
        scores = predictor.scores([context], [name for name, _ in whole])[0]
        assert scores == pytest.approx([math.log(probability) for _, probability in whole], abs=1e-3)


def test_the_tree_encoder_agrees_with_torch():
    weights, settings = (
        load_file(SHIPPED_CLONE_MODEL / WEIGHTS),
        read_part(SHIPPED_CLONE_MODEL, DESCRIPTION)["settings"],
    )
    network = TreeEncoder(len(weights["tokens"]), settings["width"], settings["layers"], settings["dimensions"])
    assert not network.load_state_dict(weights, strict=False).missing_keys
    layers, wide = Layers(SHIPPED_CLONE_MODEL), parse("x = [1, y]\n" * 300, "python")
    for tree in map(lower, [*SYNTAXES, wide, parse("", "python"), parse("x", "python")]):
        spans = [(0, len(tree.kinds)), *((scope.start, scope.stop) for scope in tree.scopes)]
        inputs = tree_input(nodes_of(tree), weights["tokens"].numpy(), spans)
        np.testing.assert_allclose(encode(layers, inputs), network(*map(torch.from_numpy, inputs)).detach(), atol=1e-4)
