"""Running an exported network."""

import os
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from clonelint.models.errors import ClonelintError


class Graph:
    """On one thread: the linter spreads files over the cores, and a result mustn't depend on their number."""

    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import: it would write a device id, and report to its maker
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it plans for one shape, and ours always differ
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no narrower base
            raise ClonelintError(f"{path}: can't load this part of a model: {error}") from error
        self._path = path
        self._inputs = [argument.name for argument in self._session.get_inputs()]

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        if len(inputs) != len(self._inputs):
            raise ClonelintError(f"{self._path}: this network belongs to another kind of model")
        outputs: list[NDArray[Any]] = self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))
        return outputs
