"""What every training run shares: presets, seeding, checkpoints, and putting a model in its folder."""

import dataclasses
import json
import shutil
import tempfile
import typing
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import torch
import yaml
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save, save_file

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import WEIGHTS
from clonelint.train.progress import console

PRESETS = Path(__file__).parent / "presets"

T = TypeVar("T")


def load_preset(settings: type[T], section: str, preset: str = "default") -> T:
    """One section of a preset, which is a shipped one's name or a YAML file. It overrides the default preset."""
    shipped = PRESETS / f"{preset}.yaml"
    types = typing.get_type_hints(settings)
    values: dict[str, Any] = {}
    for path in (PRESETS / "default.yaml", shipped if shipped.is_file() else Path(preset)):
        try:
            loaded = yaml.safe_load(path.read_bytes())
        except (OSError, yaml.YAMLError) as error:
            raise ClonelintError(f"{path}: can't read the preset: {error}") from error
        if not isinstance(loaded, dict) or not isinstance(loaded.get(section, {}), dict):
            raise ClonelintError(f"{path}: expected a mapping of settings under {section!r}")
        for key, value in loaded.get(section, {}).items():
            if key not in types:
                raise ClonelintError(f"{path}: unknown key {section}.{key}; known keys: {', '.join(types)}")
            expected = typing.get_origin(types[key]) or types[key]
            if type(value) is not expected and (type(value), expected) != (int, float):
                raise ClonelintError(f"{path}: {section}.{key} must be of type {expected.__name__}, not {value!r}")
            values[key] = value
    return settings(**values)


def begin(seed: int) -> torch.device:
    """Seed torch, and choose the device."""
    torch.manual_seed(seed)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """In hardware: emulated, it is slower than float32."""
    return torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()


class Checkpoint:
    """A run's state after some step. It lies beside the model's folder, and only the same run resumes from it."""

    def __init__(self, out: Path, settings: Any, data_key: object) -> None:
        self.path = out.absolute().with_name(f"{out.absolute().name}.checkpoint.safetensors")
        self._run = json.dumps([dataclasses.asdict(settings), data_key])

    def save(self, step: int, network: torch.nn.Module, optimizers: Sequence[torch.optim.Optimizer]) -> None:
        tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
        for number, optimizer in enumerate(optimizers):
            for index, state in optimizer.state_dict()["state"].items():
                tensors |= {f"{number}/{index}/{key}": value for key, value in state.items()}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        partial = self.path.with_suffix(".partial")
        copies = {name: tensor.detach().cpu().contiguous().clone() for name, tensor in tensors.items()}
        save_file(copies, partial, {"run": self._run, "step": str(step)})
        partial.replace(self.path)

    def resume(self, network: torch.nn.Module, optimizers: Sequence[torch.optim.Optimizer]) -> int:
        """The number of steps that are done."""
        try:
            with safe_open(self.path, "pt") as stored:
                metadata = stored.metadata() or {}
        except (OSError, SafetensorError):
            return 0
        if metadata.get("run") != self._run:
            return 0
        tensors = load_file(self.path)
        network.load_state_dict(_under("network/", tensors))
        for number, optimizer in enumerate(optimizers):
            state: dict[int, dict[str, torch.Tensor]] = {}
            for name, tensor in _under(f"{number}/", tensors).items():
                index, key = name.split("/")
                state.setdefault(int(index), {})[key] = tensor
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        console.print(f"Resuming after step {metadata['step']} from {self.path}")
        return int(metadata["step"])

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


def save_weights(network: torch.nn.Module, folder: Path, extra: Mapping[str, torch.Tensor] | None = None) -> None:
    """As float16. It rounds the network itself too, so that it stays equal to what was saved."""
    network.cpu().eval().half()
    (folder / WEIGHTS).write_bytes(save({**network.state_dict(), **(extra or {})}))
    network.float()


@contextmanager
def publishing(out: Path) -> Iterator[Path]:
    """A folder to write a model in. Its files move to `out` only if the block ends well."""
    out = out.absolute()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=f".{out.name}.", dir=out.parent))
    except OSError as error:
        raise ClonelintError(f"{out}: can't write there: {error}") from error
    try:
        yield staging
        out.mkdir(exist_ok=True)
        for file in staging.iterdir():
            file.replace(out / file.name)
    finally:
        shutil.rmtree(staging)


def _under(prefix: str, tensors: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}
