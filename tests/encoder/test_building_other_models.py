"""Encoders by name and by folder, and those that are refused. The folders hold the real default model."""

import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

import tesa
from tesa.encoder.locating import DEFAULT, locate
from tesa.encoder.model import Description, Encoder, Model
from tesa.graph.graph import frozen_of
from tesa.storage import section

CLS = {"1_Pooling/config.json": {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}}
PROMPTS = {"config_sentence_transformers.json": {"prompts": {"query": "query: ", "passage": "passage: "}}}
DENSE = {"modules.json": [{"type": "sentence_transformers.models.Dense"}]}


@pytest.fixture(scope="module")
def default():
    return locate(True)


@pytest.fixture
def folder_with(default, tmp_path, monkeypatch):
    """A model's folder. A file is bytes, JSON, None to leave it out, or a function of the usual bytes."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def folder_with(files):
        usual = {"model.onnx": default.network.tobytes(), "tokenizer.json": default.tokenizer.tobytes()}
        for name, content in (usual | files).items():
            (path := tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
            content = content(usual[name]) if callable(content) else content
            if content is not None:
                path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return tmp_path / "mine"

    return folder_with


def field(number, *parts):
    """A short protobuf field of bytes."""
    return bytes([number << 3 | 2, len(content := b"".join(parts))]) + content


def with_pooled_output(network):
    """Adds an output with the mean over the tokens. Protobuf merges a message that is appended."""
    axes = field(5, field(1, b"axes"), b"\x40\x01\xa0\x01\x07")
    keepdims = field(5, field(1, b"keepdims"), b"\x18\x00\xa0\x01\x02")
    name = b"sentence_embedding"
    node = field(1, field(1, b"last_hidden_state"), field(2, name), field(4, b"ReduceMean"), axes, keepdims)
    floats = field(2, field(1, b"\x08\x01", field(2, field(1), field(1))))
    return network + field(7, node) + field(7, field(12, field(1, name), floats))


def test_a_folder_is_built_with_its_own_pooling_and_prefixes(folder_with, default, tmp_path):
    graph = tesa.build([{"title": "kidney stones"}], wordnet=False, encoder=folder_with(CLS | PROMPTS))
    arrays = section(frozen_of(graph).arrays, "encoder")
    model = Model.from_arrays(section(arrays, "model"))
    assert model.description == Description("mine", "", "cls", "query: ", "passage: ")
    stored, cls = arrays["records.values"][0] * arrays["records.scales"][0], Encoder(model)
    assert stored @ cls.vector("passage: kidney stones") > 0.999
    assert stored @ cls.vector("kidney stones") < 0.99
    assert stored @ Encoder(default).vector("passage: kidney stones") < 0.9
    assert np.array_equal(cls.query("stones"), cls.vector("query: stones"))
    assert model.digest() != default.digest()


def test_a_file_of_settings_overrules_the_models_own(folder_with, tmp_path):
    folder_with(PROMPTS)
    (tmp_path / "mine.json").write_text('{"model": "mine", "pooling": "cls", "query_prefix": "find: "}')
    assert locate(tmp_path / "mine.json").description == Description("mine", "", "cls", "find: ", "passage: ")


def test_a_lower_limit_on_tokens_is_kept(folder_with, default):
    model = locate(folder_with({"sentence_bert_config.json": {"max_seq_length": 4}}))
    assert np.array_equal(
        Encoder(model).query("kidney stones in children"), Encoder(default).query("kidney stones")
    )
    assert model.digest() != default.digest()


def test_an_output_that_is_pooled_is_taken_as_it_is(folder_with, default):
    model = locate(folder_with({"model.onnx": with_pooled_output} | CLS | DENSE))
    assert model.description.pooling == "network"
    assert Encoder(model).query("kidney stones") @ Encoder(default).query("kidney stones") > 0.999


def test_a_name_is_recorded_with_its_commit():
    described = locate(DEFAULT.name).description
    assert (described.name, len(described.revision)) == (DEFAULT.name, 40)


def refusal(encoder, capfd):
    with pytest.raises(tesa.TesaError) as caught:
        tesa.build("absent.jsonl", encoder=encoder, progress=lambda *_: pytest.fail("the work has started"))
    assert "\n" not in str(caught.value)
    assert capfd.readouterr() == ("", "")
    return str(caught.value)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"model.onnx": None, "model.safetensors": b"weights"}, "it has no ONNX file"),
        ({"tokenizer.json": None}, "it has no tokenizer.json"),
        ({"model.onnx": b""}, "does not run"),
        ({"model.onnx": lambda whole: whole[:100_000]}, "does not run"),
        ({"tokenizer.json": b"\xff{"}, "does not run"),
        ({"model.onnx": lambda whole: whole.replace(b"token_type_ids", b"speaker_number")}, "speaker_number"),
        (
            {"model.onnx": lambda whole: whole.replace(b"last_hidden_state", b"prediction_logits")},
            "no sentence",
        ),
        ({"model.onnx_data": b"weights"}, "in a second file"),
        ({"1_Pooling/config.json": {"pooling_mode_max_tokens": True}}, "its pooling is max_tokens"),
        ({"1_Pooling/config.json": {"pooling_mode": "lasttoken"}}, "its pooling is lasttoken"),
        ({"1_Pooling/config.json": b"{"}, "config.json is not JSON"),
        ({"1_Pooling/config.json": [1]}, "not those of sentence-transformers"),
        (
            {"config_sentence_transformers.json": {"prompts": {"query": 1}}},
            "not those of sentence-transformers",
        ),
        ({"modules.json": [1]}, "not a list of modules"),
        (DENSE, "lacks the model's Dense layer"),
    ],
)
def test_a_folder_that_cannot_be_used_is_refused(folder_with, files, cause, capfd):
    message = refusal(folder := folder_with(files), capfd)
    assert message.startswith(f"the encoder {folder} cannot be used: ")
    assert cause in message


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("[]", 'with a "model"'),
        ('{"model": "./mine", "prefix": ""}', "see 'prefix'"),
        ('{"model": "./mine", "pooling": "max"}', "must be mean or cls"),
        ('{"model": "./absent"}', "no such folder"),
    ],
)
def test_wrong_settings_are_refused(tmp_path, settings, cause, capfd):
    (tmp_path / "mine.json").write_text(settings)
    assert cause in refusal(tmp_path / "mine.json", capfd)


@pytest.mark.parametrize(
    ("encoder", "cause"),
    [("", "must be true"), (3, "must be true"), ("a/b/c", "OWNER/MODEL"), ("absent.json", "no such file")],
)
def test_what_names_no_model_is_refused(encoder, cause, capfd):
    assert cause in refusal(encoder, capfd)


@pytest.mark.parametrize("library", ["huggingface_hub", "onnxruntime", "tokenizers"])
def test_a_missing_library_names_the_extra(library, monkeypatch, capfd):
    monkeypatch.setitem(sys.modules, library, None)
    assert "tesa[encoder]" in refusal(True, capfd)


@pytest.fixture
def build_at(tmp_path):
    """Run `tesa build` with the hub at a local port. The client reads its settings once, hence a process."""
    (tmp_path / "corpus.jsonl").write_text('{"title": "kidney stones"}')

    def build_at(port, *flags, **variables):
        variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "XDG_CACHE_HOME": str(tmp_path / "cache")}
        command = [sys.executable, "-m", "tesa", "build", "corpus.jsonl", "-o", "g.tesa", "--no-wordnet"]
        variables = os.environ | variables | {"no_proxy": "127.0.0.1", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
        variables.pop("ORT_DISABLE_TELEMETRY", None)
        return subprocess.run([*command, *flags], cwd=tmp_path, env=variables, capture_output=True, text=True)

    return build_at


@pytest.fixture
def dead_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


def test_no_network_is_one_line(build_at, dead_port, tmp_path):
    done = build_at(dead_port, "--encoder", HF_HUB_CACHE=str(tmp_path / "empty"))
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "could not be downloaded from Hugging Face" in line


def test_a_downloaded_model_needs_no_network_and_starts_no_telemetry(build_at, dead_port, tmp_path):
    locate(DEFAULT.name)
    done = build_at(dead_port, "--encoder-model", DEFAULT.name)
    assert (done.returncode, done.stderr) == (0, "")
    # Telemetry would keep its device id and its events in a folder beside tesa's.
    assert [path.name for path in (tmp_path / "cache").iterdir()] == ["tesa"]


def test_a_wrong_name_is_one_line(build_at):
    class NoModels(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), NoModels) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        done = build_at(hub.server_port, "--encoder-model", "owner/absent")
        hub.shutdown()
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "owner/absent" in line and "Hugging Face has no such model" in line
