"""From torch to ONNX. The weights are stored once, as float16 safetensors, and the graphs point into that file."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import safetensors.torch
import torch
from torch import Tensor, nn

from clonelint.models.folders import WEIGHTS

_SMALLEST_SHARED = 1024  # weights; a smaller tensor stays in the graph


def save_weights(network: nn.Module, folder: Path, extra: Mapping[str, Tensor] | None = None) -> None:
    """Rounds the network itself too, so that it stays equal to what was saved."""
    network.cpu().eval().half()
    (folder / WEIGHTS).write_bytes(safetensors.torch.save({**network.state_dict(), **(extra or {})}))
    network.float()


def export_graph(module: nn.Module, inputs: Sequence[Tensor], varying_axes: Sequence[int], path: Path) -> None:
    """Each input's first so many axes may have any size. Call `save_weights` first."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    dynamic = tuple(dict.fromkeys(range(axes), torch.export.Dim.DYNAMIC) for axes in varying_axes)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(module.eval(), tuple(inputs), dynamic_shapes=dynamic, verbose=False)
    assert program
    model = program.model_proto
    graph = model.graph
    _point_at_weights(graph, (path.parent / WEIGHTS).read_bytes())
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer]
    for part in parts:
        part.ClearField("metadata_props")  # it holds stack traces, with the paths of the machine that trained
    graph.ClearField("value_info")
    onnx.save(model, path)


def _point_at_weights(graph: onnx.GraphProto, weights: bytes) -> None:
    """The exporter renames, slices and transposes weights, so they are found again by their bytes."""
    for tensor in graph.initializer:
        array, name = onnx.numpy_helper.to_array(tensor), tensor.name
        if array.dtype != np.float32 or array.size < _SMALLEST_SHARED:
            continue
        for restore, stored in (("Identity", array), ("Transpose", array.T)):
            raw = stored.astype(np.float16).tobytes()
            if (offset := weights.find(raw)) >= 0:
                tensor.CopyFrom(onnx.numpy_helper.from_array(stored.astype(np.float16), f"{name}.half"))
                onnx.external_data_helper.set_external_data(tensor, WEIGHTS, offset, len(raw))
                tensor.ClearField("raw_data")
                widen = onnx.helper.make_node("Cast", [tensor.name], [f"{name}.float"], to=onnx.TensorProto.FLOAT)
                graph.node.insert(0, onnx.helper.make_node(restore, widen.output, [name]))
                graph.node.insert(0, widen)
                break
