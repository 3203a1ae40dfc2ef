"""What hosted servers ask for, imitated by a proxy before a real server."""

import hmac
import json
import os
import re
import shutil
import ssl
import subprocess
import sys
from hashlib import sha256
from urllib.parse import parse_qsl, quote

import pytest
from engine_proxy import Proxy

import tesa
from tesa.catalog.temporary import temporary_catalog
from tesa.errors import OptionError, TesaError
from tesa.es_mappings import corpus
from tesa.query.tree import Match

RECORDS = [{"title": "Gout and urate", "abstract": "Urate crystals in Sjögren's"}]
SERVERLESS_SETTINGS = {"refresh_interval", "blocks.write", "similarity"}


def refuse_settings(proxy, allowed=SERVERLESS_SETTINGS):
    def check(request):
        if "/_clone/" in request.path:
            return 410, {"error": {"type": "api_not_available_exception", "reason": "not in serverless mode"}}
        body = json.loads(request.body)
        for name in body.get("mappings", {}).get("_source", ()):
            reason = f"Parameter [{name}] is not allowed in source"
            return 400, {"error": {"type": "mapper_parsing_exception", "reason": reason}}
        settings = body.get("settings", body if request.path.endswith("/_settings") else {})
        if not (refused := ",".join(f"index.{name}" for name in sorted(settings.keys() - allowed))):
            return proxy.forward(request)
        reason = f"Settings [{refused}] are not available when running in serverless mode"
        return 400, {"error": {"type": "illegal_argument_exception", "reason": reason}}

    proxy.on("PUT ", check)


def test_settings_that_a_serverless_project_refuses_are_left_out(url, proxy, indexes):
    refuse_settings(proxy)
    for mode in ("create", "replace"):
        tesa.write_index(RECORDS, proxy.before(url("gout")), mode=mode)
    assert tesa.open_index(url("gout")).hit_counts([["gout"]]).tolist() == [1]
    assert len(indexes()) == 1
    with temporary_catalog(proxy.url, [tesa.Document("a", "Gout")]) as catalog:
        assert catalog.search([Match("gout")], ["title"], 1)[0][0].id == "a"


def test_an_index_that_keeps_its_keys_out_of_the_source_opens_and_grows(url, monkeypatch):
    stored = corpus.mappings() | {"_source": {"excludes": ["*_keys", "title_words", "stated_id"]}}
    with monkeypatch.context() as patch:
        patch.setattr(corpus, "mappings", lambda: stored)
        tesa.write_index(RECORDS, url("gout"))
    tesa.write_index([{"id": "b", "title": "Gout diets"}], url("gout"), mode="append")
    index = tesa.open_index(url("gout"))
    assert index.hit_counts([["gout"]]).tolist() == [2] and len(index.analyzed().ids) == 2


def test_a_setting_that_scores_depend_on_is_never_left_out(url, proxy, indexes):
    refuse_settings(proxy, SERVERLESS_SETTINGS - {"similarity"})
    with pytest.raises(TesaError, match=r"index\.similarity"):
        tesa.write_index(RECORDS, proxy.before(url("gout")))
    assert indexes() == []


def test_a_server_that_cannot_clone_cannot_append(url, proxy):
    tesa.write_index(RECORDS, url("gout"))
    refuse_settings(proxy)
    with pytest.raises(TesaError, match=r"cannot clone.*--replace"):
        tesa.write_index([{"title": "Asthma"}], proxy.before(url("gout")), mode="append")
    assert len(tesa.open_index(url("gout"))) == 1


@pytest.fixture
def aws(monkeypatch, tmp_path):
    """Made-up credentials, and no other place to look for any."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name, value in [("ACCESS_KEY_ID", "ann"), ("SECRET_ACCESS_KEY", "s3cret"), ("SESSION_TOKEN", "t")]:
        monkeypatch.setenv(f"AWS_{name}", value)


def signature(request, names):
    """Signature Version 4, worked out from the request as it arrived."""
    path, _, query = request.path.partition("?")
    pairs = sorted((quote(name, safe=""), quote(value, safe="")) for name, value in parse_qsl(query))
    canonical = [request.method, quote(path), "&".join(map("=".join, pairs))]
    canonical += [f"{name}:{request.headers[name]}" for name in names.split(";")]
    canonical += ["", names, sha256(request.body).hexdigest()]
    time = request.headers["x-amz-date"]
    scope = [time[:8], "eu-west-1", "es", "aws4_request"]
    text = ["AWS4-HMAC-SHA256", time, "/".join(scope), sha256("\n".join(canonical).encode()).hexdigest()]
    key = b"AWS4s3cret"
    for part in [*scope, "\n".join(text)]:
        key = hmac.digest(key, part.encode(), "sha256")
    return key.hex()


def require_signature(proxy):
    def check(request):
        sent = re.search(r"SignedHeaders=(\S+), Signature=(\w+)", request.headers.get("authorization", ""))
        if sent and "x-amz-security-token" in sent[1] and sent[2] == signature(request, sent[1]):
            return proxy.forward(request)
        return 403, {"message": "The request signature does not match"}

    proxy.on("", check)


def test_every_request_is_signed_for_amazon(url, proxy, aws, monkeypatch):
    require_signature(proxy)
    target = proxy.before(url("gout"))
    tesa.write_index(RECORDS, target, aws_region="eu-west-1")
    monkeypatch.setenv("TESA_ES_AWS_REGION", "eu-west-1")
    assert tesa.open_index(target).hit_counts([["gout"]]).tolist() == [1]
    assert len(tesa.open_index(target, title_field="title").analyzed()) == 1
    with pytest.raises(TesaError, match="refused the AWS identity; check the region"):
        len(tesa.open_index(target, aws_region="us-east-1"))


def test_signing_names_what_it_lacks(url, aws, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    with pytest.raises(OptionError, match="no AWS credentials"):
        tesa.open_index(url("gout"), aws_region="eu-west-1")
    monkeypatch.setitem(sys.modules, "botocore.session", None)
    with pytest.raises(OptionError, match=r"tesa\[aws\]"):
        tesa.open_index(url("gout"), aws_region="eu-west-1")


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ({"aws_region": "Ireland"}, "aws_region"),
        ({"aws_region": "eu-west-1", "api_key": "key"}, "aws_region"),
        ({"ca_fingerprint": "ab:cd"}, "ca_fingerprint"),
        ({"ca_fingerprint": "ab" * 32, "ca_file": "ca.pem"}, "ca_fingerprint"),
    ],
)
def test_settings_that_cannot_be_used(proxy, aws, options, option):
    with pytest.raises(OptionError) as caught:
        tesa.open_index(proxy.url.replace("http:", "https:") + "/gout", **options)
    assert caught.value.option == option


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificates")
def test_a_ca_without_key_usage_is_trusted_by_its_fingerprint(engine, url, tmp_path):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for more in (
        "-subj /CN=ca -keyout ca.key -out ca.pem",
        "-subj /CN=node -keyout node.key -out node.pem -CA ca.pem -CAkey ca.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{request} {more}".split(), cwd=tmp_path, check=True, capture_output=True)
    authority, chain = (tmp_path / "ca.pem").read_text(), tmp_path / "chain.pem"
    chain.write_text((tmp_path / "node.pem").read_text() + authority)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(chain, tmp_path / "node.key")
    fingerprint = sha256(ssl.PEM_cert_to_DER_cert(authority)).digest().hex(":").upper()
    with Proxy(engine, tls) as proxy:
        target = proxy.before(url("gout"))
        with pytest.raises(TesaError, match="Fingerprints did not match"):
            tesa.open_index(target, ca_fingerprint="ab" * 32)
        if sys.version_info >= (3, 13):
            with pytest.raises(TesaError, match=r"key usage.*--ca-fingerprint"):
                tesa.open_index(target, ca_file=tmp_path / "ca.pem")
        assert proxy.requests == []
        tesa.write_index(RECORDS, target, ca_fingerprint=fingerprint)
        assert len(tesa.open_index(target, ca_fingerprint=fingerprint)) == 1
