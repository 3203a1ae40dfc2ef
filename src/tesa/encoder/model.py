"""A sentence encoder in ONNX form, and running it."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from tesa.storage import Array

MOST_TOKENS = 128
"""Of one text. A record says first what it is about, and the time grows with the length."""

_LONGEST_TEXT = 16 * MOST_TOKENS  # characters; no more can matter, so no more are tokenized
_POOLED_OUTPUT = "sentence_embedding"  # as sentence-transformers exports it, after the states of the tokens


class Description(NamedTuple):
    name: str
    revision: str = ""
    pooling: str = "mean"
    """`mean`, `cls`, or `network` where the network gives one vector for a text."""
    query_prefix: str = ""
    document_prefix: str = ""
    most_tokens: int = MOST_TOKENS


class Model(NamedTuple):
    """All that it takes to encode a text."""

    description: Description
    network: Array
    tokenizer: Array
    """Like `network`, the bytes of a file."""

    def to_arrays(self) -> dict[str, Array]:
        described = np.frombuffer(json.dumps(self.description._asdict()).encode(), np.uint8)
        return {"description": described, "network": self.network, "tokenizer": self.tokenizer}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        described = Description(**json.loads(arrays["description"].tobytes()))
        return cls(described, arrays["network"], arrays["tokenizer"])

    def digest(self) -> str:
        """The same only for models that give the same vector for a text with its prefix."""
        digest = hashlib.sha256(f"{self.description.pooling} {self.description.most_tokens}".encode())
        digest.update(self.network.data)
        digest.update(self.tokenizer.data)
        return digest.hexdigest()[:32]


class Encoder:
    """It starts no thread, so it may be shared between threads, and with processes that are forked later."""

    def __init__(self, model: Model) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is on by default, and starts with the import
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # in case the program imported it earlier
        self.description = model.description
        self._tokenizer = _tokenizer(model)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4  # an error is raised, and need not be printed too
        self._session = onnxruntime.InferenceSession(
            model.network.tobytes(), options, providers=["CPUExecutionProvider"], enable_fallback=False
        )
        self._inputs = [each.name for each in self._session.get_inputs()]
        outputs = {each.name: each.shape for each in self._session.get_outputs()}
        self.output: str = _POOLED_OUTPUT if _POOLED_OUTPUT in outputs else next(iter(outputs))
        self.is_pooled = len(outputs[self.output]) == 2

    def query(self, text: str) -> Array:
        return self.vector(self.description.query_prefix + text)

    def has_word(self, word: str) -> bool:
        """Whether the model's vocabulary has it whole. From the pieces of another word, it can only guess."""
        return len(self._tokenizer(word[:_LONGEST_TEXT], add_special_tokens=False)) == 1

    def vector(self, text: str) -> Array:
        """Of length 1. Texts go one by one: in a batch, a quantized network lets each affect the others."""
        tokens = np.array([self._tokenizer(text[:_LONGEST_TEXT]).ids], np.int64)
        given = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        inputs = {name: given[name] for name in self._inputs if name in given}
        states = self._session.run([self.output], inputs)[0][0].astype(np.float32, copy=False)
        if not self.is_pooled:
            states = states[0] if self.description.pooling == "cls" else states.mean(axis=0)
        vector: Array = states / np.linalg.norm(states)
        return vector


def _tokenizer(model: Model) -> Callable[..., Any]:
    """From a text to its tokens, with `[SEP]` and the like read as text. transformers pins tokenizers 0.x."""
    import tokenizers

    tokenizer: Any = tokenizers.Tokenizer.from_str(model.tokenizer.tobytes().decode())
    if tokenizers.__version__.startswith("0."):
        tokenizer.no_padding()
        tokenizer.enable_truncation(model.description.most_tokens)
        tokenizer.encode_special_tokens = True
        return partial(tokenizer.encode)
    tokenizer.padding = None
    tokenizer.truncation = tokenizers.Truncation(max_length=model.description.most_tokens)
    return partial(tokenizer.compile().encode, encode_special_tokens=True)
