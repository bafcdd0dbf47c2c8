"""On tiny models of the real architectures, so that nothing is downloaded."""

import json
import math
import string
import textwrap
from pathlib import Path

import huggingface_hub
import pytest
import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.models.names.context import Context, contexts_of
from clonelint.models.names.huggingface.loading import load_namer
from clonelint.models.names.huggingface.predictor import HuggingFacePredictor
from clonelint.models.syntax.outline import MASK

WORDS = ["get", "set", "width", "height", "return", "self", "def"]
SPECIAL = {
    "t5": ["<extra_id_0>", "<extra_id_1>"],
    "bart": [],
    "unixcoder": ["<encoder-decoder>", "<mask0>"],
    "roberta": [],
}
FUNCTIONS = {
    f"{verb}_{field}": (parameters, body.format(field))
    for verb, parameters, body in [("get", "self", "return self.{}"), ("set", "self, value", "self.{} = value")]
    for field in ("width", "height")
}
CONTEXTS = {
    name: Context("python", f"def {MASK}({parameters}):", body) for name, (parameters, body) in FUNCTIONS.items()
}
WIDTH = CONTEXTS["get_width"]


def tiny(architecture, folder):
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *SPECIAL[architecture]]
    pieces = [*special, *(f"▁{word}" for word in WORDS), *WORDS, "▁", *string.ascii_letters, *string.punctuation]
    backend = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces if piece not in special[5:]], unk_id=3))
    backend.pre_tokenizer, backend.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    frame = "$A </s>" if architecture == "t5" else "<s> $A </s>"
    backend.post_processor = processors.TemplateProcessing(frame, special_tokens=[("<s>", 0), ("</s>", 2)])
    roles = dict(zip(("cls_token", "pad_token", "eos_token", "unk_token", "mask_token"), special, strict=False))
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, sep_token="</s>", extra_special_tokens=special[5:], **roles
    )
    common = {"vocab_size": len(tokenizer), "pad_token_id": 1, "eos_token_id": 2}
    torch.manual_seed(0)
    if architecture == "t5":
        sizes = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2, "dropout_rate": 0.0}
        model = transformers.T5ForConditionalGeneration(
            transformers.T5Config(decoder_start_token_id=1, **sizes, **common)
        )
    elif architecture == "bart":
        sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
        sizes = {f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()}
        config = transformers.BartConfig(d_model=32, dropout=0.0, init_std=0.2, **sizes, **common)
        model = transformers.BartForConditionalGeneration(config)
    else:
        sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
        dropouts = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        model = transformers.RobertaModel(
            transformers.RobertaConfig(initializer_range=0.2, **sizes, **dropouts, **common)
        )
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture(params=["t5", "bart", "unixcoder"])
def base(request, tmp_path):
    return tiny(request.param, tmp_path / "base")


@torch.no_grad()
def test_decoding_step_by_step_agrees_with_scoring_a_padded_batch(base):
    namer = load_namer(base)
    source, longer = namer.source(WIDTH), namer.source(CONTEXTS["set_height"])
    (get, put), (width, height) = ([namer.target((word,), "python")[0] for word in WORDS[n : n + 2]] for n in (0, 2))
    step = namer.decoder(source)
    first = step(torch.tensor([0]), torch.tensor([namer.opening]))
    second = step(torch.tensor([0, 0]), torch.tensor([[get], [put]]))
    third = step(torch.tensor([1, 0]), torch.tensor([[width], [height]]))  # the two beams change places
    stepwise = first[0, put] + second[1, width] + third[0, namer.ends].logsumexp(0)
    assert namer([source, longer], [[put, width], [get, get, get]])[0].item() == pytest.approx(
        stepwise.item(), abs=1e-4
    )


@torch.no_grad()
def test_unixcoder_is_prompted_in_its_own_mode_and_reads_its_source_in_both_directions(tmp_path):
    folder = tiny("unixcoder", tmp_path)
    namer = load_namer(folder)
    source = namer.source(WIDTH)
    tokens = namer.tokenizer.convert_ids_to_tokens(source)
    assert (tokens[:6], tokens[-1]) == (["<s>", "<encoder-decoder>", "</s>", "▁def", "▁", "<mask0>"], "</s>")
    encoder, states = transformers.RobertaModel.from_pretrained(folder), []
    namer.model.register_forward_hook(lambda _, __, output: states.append(output.last_hidden_state))
    namer([source], [namer.target(("get",), "python")])
    assert torch.allclose(states[0][:, : len(source)], encoder(torch.tensor([source])).last_hidden_state, atol=1e-4)


def test_a_long_body_is_cut_and_special_tokens_in_it_are_text(base):
    namer = load_namer(base)
    source = namer.source(WIDTH._replace(body="return '<extra_id_0> <mask0>' " * 500))
    assert len(source) == namer.source_tokens
    assert source.count(namer.mask[0]) == 1


def test_a_model_that_is_not_fine_tuned_gives_a_beam_of_distinct_names(base):
    beam = HuggingFacePredictor(base).beam(WIDTH, 100)
    names, probabilities = zip(*beam, strict=True)
    assert 1 < len(set(names)) == len(names) <= 100
    assert list(probabilities) == sorted(probabilities, reverse=True)
    assert 0 < sum(probabilities) <= 1


def test_fine_tuning_teaches_names_and_a_scan_runs_on_the_result(workspace, base):
    code = {name: f"def {name}({parameters}):\n    {body}\n" for name, (parameters, body) in FUNCTIONS.items()}
    records = (json.dumps({"language": "python", "func_name": name, "code": text}) for name, text in code.items())
    preset = "huggingface: {epochs: 150, learning_rate: 0.01}"
    workspace.write({"functions.jsonl": "\n".join(records), "preset.yaml": preset})
    run = workspace.run("train", "huggingface", base, "--data=functions.jsonl", "--out=tuned", "--preset=preset.yaml")
    assert run.code == 0, run.err

    predictor = HuggingFacePredictor("tuned")
    for name, context in CONTEXTS.items():
        (top, probability), *_ = predictor.beam(context, 4)
        assert "_".join(top) == name
        assert math.exp(predictor.scores([context], [top])[0][0]) == pytest.approx(probability, abs=0.01)
    wrong, foreign = (predictor.read([WIDTH], [name]) for name in [("get", "height"), ("größe",)])
    assert (wrong.alternatives[1][0][0], foreign) == ("width", None)

    workspace.write({"box.py": code["get_width"] + "\n" + code["set_width"].replace("set_width", "set_height")})
    findings = workspace.findings("--name-model=tuned", "--sensitivity=published", "--select=CLN101")
    assert [(finding["path"], finding["line"]) for finding in findings] == [("box.py", 4)]


def test_a_plain_encoder_is_refused(tmp_path):
    with pytest.raises(ClonelintError, match="neither an encoder-decoder nor UniXcoder"):
        HuggingFacePredictor(tiny("roberta", tmp_path))


def test_python_is_shown_with_its_indentation(tmp_path):
    code = "class A:\n\tdef get(self):\n\t\tfor a in b:  # c\n\t\t\tif a:\n\n\t\t\t\tf(a)\n\t\t\tg()\n\t\treturn 1\n"
    (context,) = contexts_of(outline(parse(code, "python")))
    body = "    for a in b:\n        if a:\n            f(a)\n        g()\n    return 1"
    assert shown_to(load_namer(tiny("t5", tmp_path)), context) == f"(self):\n{body}"

    (tmp_path / "model.json").write_text('{"format": 1, "kind": "huggingface"}')  # as 0.1.0 tuned it, on flat text
    assert shown_to(load_namer(tmp_path), context) == "(self):\nfor a in b:\nif a:\nf(a)\ng()\nreturn 1"


def shown_to(namer, context):
    texts = []
    namer._tokens = lambda text: texts.append(text) or []
    namer.source(context)
    return texts[-1]


def test_the_ends_of_a_long_body_keep_their_indentation():
    code = "def f(a):\n  a += 1\n" + "  while a:\n    a -= 1\n" * 300
    (context,) = contexts_of(outline(parse(code, "python")))
    lines = context.indented_body().split("\n")
    assert lines[:3] == ["    a += 1", *lines[-2:]] == ["    a += 1", "    while a:", "        a -= 1"]


def test_pickled_weights_are_refused_with_a_recipe_that_converts_them(tmp_path):
    folder = tiny("unixcoder", tmp_path)
    torch.save(load_namer(folder).model.state_dict(), tmp_path / "pytorch_model.bin")
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(ClonelintError, match="safetensors") as refusal:
        HuggingFacePredictor(folder)
    exec(textwrap.dedent(str(refusal.value).partition("in Python:")[2]), {"MODEL": folder, "FOLDER": tmp_path / "safe"})
    assert HuggingFacePredictor(tmp_path / "safe").beam(WIDTH, 2)


def test_code_that_comes_with_a_model_is_not_run(tmp_path):
    config = {"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(ClonelintError, match="can't load it"):
        HuggingFacePredictor(str(tmp_path))
    assert not (tmp_path / "ran").exists()


def test_a_config_can_not_choose_a_kernel(tmp_path):
    tiny("t5", tmp_path)
    config = json.loads((tmp_path / "config.json").read_text()) | {"attn_implementation": "no such implementation"}
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert load_namer(tmp_path).model.config._attn_implementation == "eager"


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("config.json", {"model_type": "t5", "quantization_config": {"quant_method": "fp8"}}, "quantization_config"),
        ("config.json", {"model_type": "t5", "transformers_weights": "adapter_model.bin"}, "transformers_weights"),
        ("adapter_config.json", {}, "refers to another model"),
        ("model.safetensors.index.json", {"weight_map": {"shared.weight": "part.bin"}}, "aren't safetensors"),
    ],
)
def test_a_folder_that_asks_for_more_than_its_own_safetensors_is_refused(tmp_path, file, content, cause):
    tiny("t5", tmp_path)
    (tmp_path / file).write_text(json.dumps(content))
    with pytest.raises(ClonelintError, match=cause):
        load_namer(tmp_path)


def test_a_missing_folder_is_not_taken_for_a_name_on_the_hub(workspace):
    with pytest.raises(ClonelintError, match=r"it has no config\.json"):
        load_namer(Path("models/names"))


def test_a_download_asks_no_service_to_convert_and_reports_nothing(monkeypatch):
    monkeypatch.delenv("DISABLE_SAFETENSORS_CONVERSION", raising=False)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_TELEMETRY", False)

    def download(*_, **__):
        assert transformers.utils.import_utils.is_env_variable_true("DISABLE_SAFETENSORS_CONVERSION")
        assert "torch" not in huggingface_hub.utils.build_hf_headers(token=False)["user-agent"]
        raise OSError("the first request")

    monkeypatch.setattr(transformers.AutoConfig, "from_pretrained", download)
    with pytest.raises(ClonelintError, match="the first request"):
        load_namer("owner/model")
