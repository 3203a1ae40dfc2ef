"""A build with the encoder, against the plain build plus the encoding itself.

    python benchmarks/encoder_build.py CORPUS [--records 500]

Each step runs in a new process, with an empty cache of encodings unless it is the rebuild. The encoding
itself is the model run on the build's texts on every core, timed once the model is loaded.
"""

import argparse
import os
import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np

import tesa
from tesa.corpus import Document, Report, read
from tesa.encoder.bulk import BulkEncoder, cores
from tesa.encoder.locating import locate
from tesa.encoder.model import Encoder
from tesa.storage import Array
from tesa.thesauri.wordnet import read_wordnet


def clocks() -> Array:
    return np.array([time.perf_counter(), time.process_time()])


def build(records: list[Document], output: Path, encoder: bool) -> tuple[Array, list[str]]:
    """The wall and CPU seconds, and the texts that needed a vector."""
    with (
        mock.patch("tesa.encoder.bulk.cache_folder", return_value=output.parent),
        mock.patch.object(BulkEncoder, "encode", autospec=True, side_effect=BulkEncoder.encode) as encode,
    ):
        started = clocks()
        tesa.build(records, encoder=encoder).save(output)
        return clocks() - started, [text for call in encode.call_args_list for text in call.args[1]]


def encode(texts: list[str]) -> Array:
    encoder = Encoder(locate(True))
    started = clocks()
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(encoder.vector, dict.fromkeys(texts)))
    return clocks() - started


def in_new_process(step: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(step, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--records", type=int, default=500, help="the size of a random sample")
    arguments = parser.parse_args()
    records = [item for item in read([arguments.corpus], Report()) if isinstance(item, Document)]
    records = random.Random(0).sample(records, min(arguments.records, len(records)))
    locate(True), read_wordnet()  # neither's first use is to be timed

    with tempfile.TemporaryDirectory() as folder:
        plain_file, encoded_file = Path(folder, "plain.tesa"), Path(folder, "encoded.tesa")
        plain, _ = in_new_process(build, records, plain_file, False)
        first, texts = in_new_process(build, records, encoded_file, True)
        alone = in_new_process(encode, texts)
        again, _ = in_new_process(build, records, encoded_file, True)
        counts = tesa.load(encoded_file).info()["encoder"]
        sizes = [f"{file.stat().st_size / 1e6:.1f} MB" for file in (plain_file, encoded_file)]

    print("{records:,} records, {terms:,} terms and {definitions:,} definitions".format_map(counts))
    print(f"{cores()} cores, load {os.getloadavg()[0]:.1f}\n")
    print("| | Seconds | CPU seconds | File |\n| --- | --- | --- | --- |")
    for name, (wall, cpu), size in [
        ("Plain build", plain, sizes[0]),
        ("The encoding alone", alone, ""),
        ("Build with the encoder", first, sizes[1]),
        ("The same again, from the cache", again, ""),
    ]:
        print(f"| {name} | {wall:.1f} | {cpu:.1f} | {size} |")
    print(
        "\nAgainst the plain build plus the encoding: {:.2f} in time, {:.2f} in CPU".format(
            *first / (plain + alone)
        )
    )


if __name__ == "__main__":
    main()
