"""From an encoder's name to its model."""

import numpy as np

from tesa.encoder.model import Description, Model
from tesa.errors import OptionError
from tesa.storage import StrPath

DEFAULT = Description("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")


def locate(encoder: bool | StrPath) -> Model:
    if encoder is not True:
        raise OptionError("encoder", f"must be true or false, not {encoder!r}")
    from huggingface_hub import hf_hub_download

    paths = (
        hf_hub_download(DEFAULT.name, name, revision=DEFAULT.revision)
        for name in ("onnx/model_quantized.onnx", "tokenizer.json")
    )
    return Model(DEFAULT, *(np.fromfile(path, np.uint8) for path in paths))
