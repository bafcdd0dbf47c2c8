"""Opening a Hugging Face model. A scanned repository may name the folder, so nothing in it is trusted."""

import json
import os
from pathlib import Path
from typing import Any

import huggingface_hub
import torch
import transformers
from safetensors import SafetensorError

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, read_part
from clonelint.models.names.huggingface.hub import hub_name
from clonelint.models.names.huggingface.networks import UNIXCODER_MASK, UNIXCODER_MODE, EncoderDecoder, Namer, UniXcoder

KIND = "huggingface"

# Left to config.json, an implementation can be a kernel that transformers fetches from the hub and runs.
_SAFELY: dict[str, Any] = {"use_safetensors": True, "attn_implementation": "eager", "experts_implementation": "eager"}
_REFUSED_KEYS = ("quantization_config", "transformers_weights")  # the one brings in kernels, the other any file
_CONVERSION = """
If its weights are a pytorch_model.bin, as UniXcoder's are, and you trust it, convert it once in Python:
    from transformers import AutoModel, AutoTokenizer  # AutoModelForSeq2SeqLM for an encoder-decoder
    for part in (AutoModel, AutoTokenizer):
        part.from_pretrained(MODEL).save_pretrained(FOLDER)"""


def load_namer(name_or_dir: str | Path) -> Namer:
    """Runs no code that comes with the model and reads no pickle. For a folder, it downloads nothing."""
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"  # or transformers asks a remote service to convert a pickle
    huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True  # or it looks up and reports what program runs it
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    folder = Path(name_or_dir)
    local = isinstance(name_or_dir, Path) or folder.is_dir()
    try:
        namer = _load(str(name_or_dir) if local else hub_name(str(name_or_dir)), local=local)
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        problem = "can't load it as a" if local else "it is no folder, and can't be loaded as a"
        advice = _CONVERSION if isinstance(error, OSError) and "model.safetensors" in str(error) else ""
        raise ClonelintError(f"{name_or_dir}: {problem} Hugging Face model: {error}{advice}") from error
    if (folder / DESCRIPTION).is_file():
        described = read_part(folder, DESCRIPTION)
        namer.tuned, namer.indented = True, described.get("indented", False)
        namer.source_tokens = described.get("source_tokens", namer.source_tokens)
    return namer.eval()


def _load(source: str, *, local: bool) -> Namer:
    where: dict[str, Any] = {"trust_remote_code": False, "local_files_only": local}
    if local:
        _check_files(Path(source))
    config = transformers.AutoConfig.from_pretrained(source, **where)
    for key in _REFUSED_KEYS:
        if getattr(config, key, None) is not None:
            raise ValueError(f"its config has {key}, and only plain safetensors weights are read")
    tokenizer = transformers.AutoTokenizer.from_pretrained(source, **where)
    how = {"dtype": torch.float32, **where, **_SAFELY}
    if config.is_encoder_decoder:
        return EncoderDecoder(transformers.AutoModelForSeq2SeqLM.from_pretrained(source, **how), tokenizer)
    if config.model_type == "roberta" and {UNIXCODER_MODE, UNIXCODER_MASK} <= tokenizer.get_vocab().keys():
        return UniXcoder(transformers.RobertaModel.from_pretrained(source, is_decoder=True, **how), tokenizer)
    raise ValueError(f"this {config.model_type} is neither an encoder-decoder nor UniXcoder")


def _check_files(folder: Path) -> None:
    if not (folder / "config.json").is_file():
        raise ValueError("it has no config.json")
    if (folder / "adapter_config.json").exists():
        raise ValueError("its adapter_config.json refers to another model; merge the two first")
    if (index := folder / "model.safetensors.index.json").exists():
        shards = json.loads(index.read_bytes())["weight_map"].values()
        if not all(str(shard).endswith(".safetensors") for shard in shards):
            raise ValueError(f"{index.name} lists files that aren't safetensors")
