"""A sentence encoder in ONNX form, and running it."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from tesa.storage import Array

MOST_TOKENS = 128
"""Of one text. A record says first what it is about, and the time grows with the length."""

_LONGEST_TEXT = 16 * MOST_TOKENS  # characters; no more can matter, so no more are tokenized
_TOKENS_AT_ONCE = 512  # larger batches are no faster on a CPU


class Description(NamedTuple):
    name: str
    revision: str = ""
    pooling: str = "mean"
    """`mean` or `cls`."""
    query_prefix: str = ""
    document_prefix: str = ""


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
        digest = hashlib.sha256(f"{self.description.pooling} {MOST_TOKENS}".encode())
        digest.update(self.network.data)
        digest.update(self.tokenizer.data)
        return digest.hexdigest()[:32]


class Encoder:
    """It starts no thread, so it may be shared between threads, and with processes that are forked later."""

    def __init__(self, model: Model) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        self.description = model.description
        tokenizer = Tokenizer.from_str(model.tokenizer.tobytes().decode())
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            model.network.tobytes(), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [each.name for each in self._session.get_inputs()]

    def query(self, text: str) -> Array:
        return self.vectors(np.array([self._tokens(self.description.query_prefix + text)], np.int64))[0]

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Array]]:
        """The texts' numbers, and their tokens for `vectors`. A batch has one length, so needs no padding."""
        by_length: dict[int, list[tuple[int, Array]]] = defaultdict(list)
        for n, text in enumerate(texts):
            tokens = np.array(self._tokens(text), np.int32)
            by_length[len(tokens)].append((n, tokens))
        for length, rows in by_length.items():
            size = _TOKENS_AT_ONCE // length
            for start in range(0, len(rows), size):
                numbers, batch = zip(*rows[start : start + size], strict=True)
                yield list(numbers), np.array(batch, np.int64)

    def vectors(self, tokens: Array) -> Array:
        """One of length 1 for each row."""
        given = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        pooled = states[:, 0] if self.description.pooling == "cls" else states.mean(axis=1)
        vectors: Array = pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
        return vectors

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text[:_LONGEST_TEXT], encode_special_tokens=True).ids
