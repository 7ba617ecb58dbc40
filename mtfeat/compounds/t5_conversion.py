"""Converting T5's published weights to CTranslate2's format, without the PyTorch that its converter needs."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mtfeat.errors import InputError
from mtfeat.hub import PretrainedModel

T5 = PretrainedModel(
    role="generator",
    name="google-t5/t5-base",
    revision="a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1",
    files=("config.json", "model.safetensors", "tokenizer.json"),
    modules=("ctranslate2", "safetensors", "tokenizers"),
)
GAP = "<extra_id_0>"  # T5's first sentinel, which marks the gap and starts its filling
END_OF_FILLING = "<extra_id_1>"
END_OF_TEXT = "</s>"

_START = "<pad>"
_DEFAULT_MAX_DISTANCE = 128  # of relative positions; the first T5 models' configs leave it out


def _set_attention(spec: Any, weight: Callable[[str], np.ndarray], name: str, fused: list[str]) -> None:
    """Fill an attention layer. `fused` names its matrices: "qkv" stacks T5's query, key and value weights."""
    spec.queries_scale = 1.0
    spec.layer_norm.gamma = weight(f"{name.rpartition('.')[0]}.layer_norm")
    for linear, letters in zip(spec.linear, fused, strict=True):
        linear.weight = np.concatenate([weight(f"{name}.{letter}") for letter in letters])


def _set_stack(spec: Any, weight: Callable[[str], np.ndarray], stack: str, max_distance: int) -> None:
    """Fill the layers of the "encoder" or the "decoder"."""
    spec.scale_embeddings = False
    spec.layer_norm.gamma = weight(f"{stack}.final_layer_norm")
    position_bias = weight(f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias")
    for number, layer in enumerate(spec.layer):
        block = f"{stack}.block.{number}.layer"
        _set_attention(layer.self_attention, weight, f"{block}.0.SelfAttention", ["qkv", "o"])
        layer.self_attention.relative_attention_bias = position_bias
        layer.self_attention.relative_attention_max_distance = np.int32(max_distance)
        feed_forward = f"{block}.1"
        if stack == "decoder":
            _set_attention(layer.attention, weight, f"{block}.1.EncDecAttention", ["q", "kv", "o"])
            feed_forward = f"{block}.2"
        layer.ffn.layer_norm.gamma = weight(f"{feed_forward}.layer_norm")
        layer.ffn.linear_0.weight = weight(f"{feed_forward}.DenseReluDense.wi")
        layer.ffn.linear_1.weight = weight(f"{feed_forward}.DenseReluDense.wo")


def _model_spec(config: Mapping[str, Any], weight: Callable[[str], np.ndarray]) -> Any:
    """Describe the network to CTranslate2, with its weights."""
    encoder_layers = config["num_layers"]
    decoder_layers = config.get("num_decoder_layers") or encoder_layers
    spec = T5.library("ctranslate2.specs").TransformerSpec.from_config(
        (encoder_layers, decoder_layers), config["num_heads"], relative_attention_bias=True, rms_norm=True
    )
    max_distance = config.get("relative_attention_max_distance", _DEFAULT_MAX_DISTANCE)
    _set_stack(spec.encoder, weight, "encoder", max_distance)
    _set_stack(spec.decoder, weight, "decoder", max_distance)
    embeddings = weight("shared")
    spec.encoder.embeddings[0].weight = embeddings
    spec.decoder.embeddings.weight = embeddings
    spec.decoder.projection.weight = embeddings
    spec.decoder.scale_outputs = config["d_model"] ** -0.5
    spec.config.bos_token = _START
    spec.config.decoder_start_token = _START
    return spec


def _read_config(path: Path) -> dict[str, Any]:
    try:
        config = json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"this is not JSON ({error}). Download it again.", path) from None
    # Later variants have gated layers. Flan-T5, the best known, has also unlearnt the filling of gaps.
    is_t5 = isinstance(config, dict) and config.get("model_type") == "t5"
    if not is_t5 or config.get("feed_forward_proj", "relu") != "relu":
        raise InputError("this is not an original T5 model. Give t5-base, or a folder of one like it.", path)
    return dict(config)


def _read_vocabulary(path: Path, size: int) -> list[str]:
    """Return the token of each embedding. T5 has more embeddings than tokens."""
    tokenizers = T5.library("tokenizers")
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(path))
    except Exception as error:  # it raises no narrower class
        raise InputError(f"this is not a tokenizer ({error}). Download it again.", path) from None
    tokens = [tokenizer.id_to_token(index) or f"<unused_{index}>" for index in range(size)]
    if not {GAP, END_OF_FILLING} <= set(tokens):
        raise InputError(f"this is not the model's tokenizer, as it lacks {GAP}. Download it again.", path)
    return tokens


def convert(files: Sequence[Path], folder: Path) -> None:
    """Write the model that `T5.fetch` found into a folder, with 8-bit weights."""
    config_path, weights, tokenizer = files
    config = _read_config(config_path)
    safetensors = T5.library("safetensors")
    try:
        with safetensors.safe_open(weights, "numpy") as stored:
            spec = _model_spec(config, lambda name: stored.get_tensor(f"{name}.weight").astype(np.float32))
    except (safetensors.SafetensorError, KeyError, TypeError) as error:
        message = f"these are not the weights that {config_path.name} describes ({error})."
        raise InputError(f"{message} Download both again.", weights) from None
    tokens = _read_vocabulary(tokenizer, spec.get_target_vocabulary_size())
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.register_file(str(tokenizer), "tokenizer.json")
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
