"""From an encoder's name, folder or file of settings to a model that has been seen to run."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from tesa.encoder import hub
from tesa.encoder.folder import POOLINGS, UnusableError, further_layers, read_json, read_model
from tesa.encoder.model import MOST_TOKENS, Description, Encoder, Model
from tesa.errors import OptionError, TesaError, needs_extra
from tesa.storage import StrPath

DEFAULT = Description("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")

_LIBRARIES = ("huggingface_hub", "onnxruntime", "tokenizers")
_STATED = ("model", "pooling", "query_prefix", "document_prefix")


def locate(encoder: bool | StrPath) -> Model:
    """True is the default model. A folder goes before a Hugging Face name, which may end in `@REVISION`."""
    given = f"{DEFAULT.name}@{DEFAULT.revision}" if encoder is True else encoder
    if not isinstance(given, str | os.PathLike) or not given:
        raise OptionError("encoder", f"must be true, false, or a model's name or folder, not {encoder!r}")
    require_libraries()
    try:
        path = Path(given)
        if path.suffix == ".json" and not path.is_dir():
            stated = _stated(path)
            return _model(stated.pop("model"), path.parent, stated)
        return _model(os.fspath(given), Path(), {})
    except (UnusableError, OSError) as error:
        name = DEFAULT.name if encoder is True else given
        raise TesaError(f"the encoder {name} cannot be used: {error}") from error


def require_libraries() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise TesaError(needs_extra("an encoder", "encoder"))


def _stated(path: Path) -> dict[str, Any]:
    if not path.exists():
        raise UnusableError("there is no such file")
    stated = read_json(path)
    if not isinstance(stated, dict) or not stated.get("model"):
        raise UnusableError('it must be a JSON object with a "model"')
    for key, value in stated.items():
        if key not in _STATED or not isinstance(value, str):
            raise UnusableError(f"its keys may be {', '.join(_STATED)}, each with a string; see {key!r}")
    if stated.get("pooling", "mean") not in POOLINGS:
        raise UnusableError(f"the pooling must be {' or '.join(POOLINGS)}, not {stated['pooling']!r}")
    return stated


def _model(given: str, base: Path, stated: dict[str, Any]) -> Model:
    folder = base / given
    if folder.is_dir():
        name, revision = folder.resolve().name, ""
    elif folder.exists():
        raise UnusableError("it is a file; give the model's folder")
    elif given.startswith((".", "/", "~")):
        raise UnusableError("there is no such folder")
    else:
        name, _, revision = given.partition("@")
        at_hand = hub.downloaded(name, revision) if (name, revision) == DEFAULT[:2] else None
        folder = at_hand or hub.download(name, revision or None)
        revision = folder.name
    return _tried(read_model(folder, name, revision, stated), further_layers(folder))


def _tried(model: Model, layers: list[str]) -> Model:
    try:
        encoder = Encoder(model)
        vectors = np.array([encoder.query("word"), encoder.query("a long text " * MOST_TOKENS)])
    except Exception as error:  # neither library has a class for its errors
        cause = " ".join(str(error).split())[:200]
        raise UnusableError(f"its network or its tokenizer does not run ({cause})") from error
    if encoder.output.endswith("logits") or vectors.ndim != 2 or not np.isfinite(vectors).all():
        raise UnusableError(
            f"it is no sentence encoder: its output {encoder.output!r} is not a text's vector"
        )
    if encoder.is_pooled:
        return model._replace(description=model.description._replace(pooling="network"))
    if layers:
        raise UnusableError(f"its ONNX file lacks the model's {layers[0]} layer")
    if (pooling := model.description.pooling) not in POOLINGS:
        raise UnusableError(f"its pooling is {pooling}, and tesa has only {' and '.join(POOLINGS)}")
    return model
