"""Reading a model from a folder in the layout of sentence-transformers."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from tesa.encoder.model import MOST_TOKENS, Description, Model
from tesa.errors import TesaError

POOLINGS = ("mean", "cls")
NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
"""The first that a model has is used: a quantized network is smaller and faster."""
TOKENIZER = "tokenizer.json"

_POOLING = "1_Pooling/config.json"
_PROMPTS = "config_sentence_transformers.json"
_MODULES = "modules.json"
_LENGTHS = {"sentence_bert_config.json": "max_seq_length", "tokenizer_config.json": "model_max_length"}
SETTINGS = (_POOLING, _PROMPTS, _MODULES, *_LENGTHS)

_POOLING_NAMES = {"mean_tokens": "mean", "mean_sqrt_len_tokens": "mean", "cls_token": "cls"}
_PLAIN_MODULES = ("Transformer", "Pooling", "Normalize")


class UnusableError(TesaError):
    """Its message says why, and leaves it to the caller to name the model."""


def network_among(files: Collection[str]) -> str:
    network = next((name for name in NETWORKS if name in files), None)
    if network is None:
        raise UnusableError("it has no ONNX file (model.onnx or onnx/model.onnx); use an ONNX export of it")
    if f"{network}_data" in files or f"{network}.data" in files:
        raise UnusableError(f"{network} keeps its weights in a second file, which a graph cannot hold")
    if TOKENIZER not in files:
        raise UnusableError(f"it has no {TOKENIZER}")
    return network


def read_model(folder: Path, name: str, revision: str, stated: dict[str, Any]) -> Model:
    """What is `stated` of the description overrules the model's files."""
    files = [*folder.glob("*"), *folder.glob("onnx/*")]
    network = network_among({path.relative_to(folder).as_posix() for path in files})
    try:
        prompts = read_json(folder / _PROMPTS).get("prompts") or {}
        lengths = (read_json(folder / file).get(key) for file, key in _LENGTHS.items())
        described = Description(
            name,
            revision,
            stated.get("pooling") or _pooling(read_json(folder / _POOLING)),
            "" + prompts.get("query", ""),
            "" + (prompts.get("document") or prompts.get("passage") or prompts.get("corpus", "")),
            int(min([MOST_TOKENS, *filter(None, lengths)])),
        )
    except (AttributeError, TypeError) as error:
        raise UnusableError(f"its settings are not those of sentence-transformers ({error})") from error
    arrays = (np.fromfile(folder / file, np.uint8) for file in (network, TOKENIZER))
    return Model(described._replace(**stated), *arrays)


def further_layers(folder: Path) -> list[str]:
    """Those that follow the pooling, such as `Dense`. A network that gives token states lacks them."""
    try:
        kinds = [module["type"].rpartition(".")[2] for module in read_json(folder / _MODULES)]
    except (AttributeError, KeyError, TypeError) as error:
        raise UnusableError(f"{_MODULES} is not a list of modules") from error
    return [kind for kind in kinds if kind not in _PLAIN_MODULES]


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except (ValueError, RecursionError) as error:
        raise UnusableError(f"{path.name} is not JSON ({error})") from error


def _pooling(config: dict[str, Any]) -> str:
    """Its name, which may be none of `POOLINGS`."""
    modes = [key.removeprefix("pooling_mode_") for key, on in config.items() if on and "mode_" in key]
    named = config.get("pooling_mode") or modes or "mean"
    name = " and ".join(_POOLING_NAMES.get(m, m) for m in ([named] if isinstance(named, str) else named))
    return name if config.get("include_prompt", True) or name == "cls" else f"{name} without the prefix"
