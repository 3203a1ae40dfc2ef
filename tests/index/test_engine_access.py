"""Credentials, certificates and path prefixes, against a proxy that asks for them."""

import logging
import shutil
import ssl
import subprocess
import traceback
from base64 import b64encode

import pytest
from engine_proxy import Proxy
from engine_server import free_port

import tesa
from tesa.errors import OptionError, TesaError

SECRET = "s3cret"
BASIC = "Basic " + b64encode(f"ann:{SECRET}".encode()).decode()
RECORDS = [{"title": "Gout and urate", "abstract": "Urate crystals"}]


def guard(proxy, authorization):
    def check(request):
        sent = request.headers.get("authorization")
        return proxy.forward(request) if sent == authorization else (401, {"error": f"unknown: {sent}"})

    proxy.on("", check)


@pytest.mark.parametrize(
    ("options", "userinfo", "environment", "authorization"),
    [
        ({"api_key": SECRET}, "", {"USER": "bob", "PASSWORD": "other"}, f"ApiKey {SECRET}"),
        ({"api_key": "id:key"}, "", {}, "ApiKey aWQ6a2V5"),
        ({}, "", {"API_KEY": f"{SECRET}\n"}, f"ApiKey {SECRET}"),
        ({"user": "ann", "password": SECRET}, "", {"API_KEY": "other"}, BASIC),
        ({"user": "ann"}, "", {"PASSWORD": SECRET}, BASIC),
        ({}, "", {"USER": "ann", "PASSWORD": SECRET}, BASIC),
        ({}, "ann:s3cr%65t@", {"API_KEY": "other"}, BASIC),
    ],
)
def test_credentials_reach_the_server_and_no_log(
    url, proxy, monkeypatch, caplog, options, userinfo, environment, authorization
):
    caplog.set_level(logging.DEBUG)
    for name, value in environment.items():
        monkeypatch.setenv(f"TESA_ES_{name}", value)
    guard(proxy, authorization)
    target = proxy.before(url("gout")).replace("://", f"://{userinfo}")
    tesa.write_index(RECORDS, target, **options)
    assert tesa.open_index(target, **options).hit_counts([["gout"]]).tolist() == [1]
    assert "_bulk" in caplog.text
    assert SECRET not in caplog.text and authorization.split()[1] not in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs credentials"),
        ({"user": "bob", "password": SECRET}, "refused the user or password$"),
        ({"api_key": SECRET}, "refused the API key$"),
    ],
)
def test_wrong_credentials(url, proxy, options, message):
    guard(proxy, BASIC)
    with pytest.raises(TesaError, match=message):
        tesa.open_index(proxy.before(url("gout")), **options)
    assert len(proxy.requests) == 1


def test_a_server_that_repeats_the_key_is_not_quoted(url, proxy):
    proxy.on("", lambda request: (400, {"error": f"bad header {request.headers['authorization']}"}))
    with pytest.raises(TesaError, match=r"bad header ApiKey \*\*\*"):
        tesa.open_index(proxy.before(url("gout")), api_key=SECRET)


@pytest.mark.parametrize(
    "url",
    [
        "http://ann:{}@127.0.0.1:1/gout",
        "http://ann:{}@127.0.0.1:1",
        "http://ann:{}@127.0.0.1:port/gout",
        "http://ann:{}/x@127.0.0.1:1/gout",
        "http://ann:1/{}@127.0.0.1:1/gout",
        "http://ann:{}#x@127.0.0.1:1/gout",
        "http://ann:[{}@127.0.0.1:1/gout",
        "htp://ann:{}@127.0.0.1:1/gout",
        "http://127.0.0.1:1/gout?api_key={}",
    ],
)
def test_no_error_shows_a_secret_of_the_url(url, tmp_path):
    url = url.format(SECRET).replace("1:1", f"1:{free_port()}")
    for use in [
        lambda: tesa.open_index(url),
        lambda: tesa.write_index(RECORDS, url),
        lambda: tesa.write_index([url], tmp_path),
        lambda: tesa.build([url, tmp_path], wordnet=False),
    ]:
        with pytest.raises(TesaError, match=r"://127\.0\.0\.1") as caught:
            use()
        assert SECRET not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ({"api_key": f"{SECRET}\nx"}, "api_key"),
        ({"api_key": SECRET, "user": "ann"}, "api_key"),
        ({"user": "ann"}, "password"),
        ({"password": SECRET}, "user"),
        ({"timeout": 0}, "timeout"),
        ({"timeout": float("nan")}, "timeout"),
        ({"ca_file": "absent.pem"}, "ca_file"),
        ({"ca_file": __file__}, "ca_file"),
    ],
)
def test_settings_that_cannot_be_used(options, option):
    with pytest.raises(OptionError) as caught:
        tesa.open_index("https://127.0.0.1:1/gout", **options)
    assert caught.value.option == option
    assert SECRET not in str(caught.value)


def test_a_misspelt_setting_is_not_ignored():
    with pytest.raises(TypeError, match="apikey"):
        tesa.open_index("http://127.0.0.1:1/gout", apikey=SECRET)


def test_a_path_prefix(proxy, prefix):
    proxy.on(" /es/v1/", lambda request: proxy.forward(request._replace(path=request.path[6:])))
    proxy.on("", lambda request: (404, "Not Found"))
    tesa.write_index(RECORDS, f"{proxy.url}/es/v1/{prefix}gout/")
    assert len(tesa.open_index(f"{proxy.url}/es/v1/{prefix}gout", title_field="title").analyzed()) == 1


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_a_private_certificate_needs_its_ca_file(engine, url, tmp_path, monkeypatch):
    certificate, key = tmp_path / "ca.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Proxy(engine, tls) as proxy:
        target = proxy.before(url("gout"))
        with pytest.raises(TesaError, match=r"certificate is not trusted.*--ca-file"):
            tesa.write_index(RECORDS, target)
        tesa.write_index(RECORDS, target, ca_file=certificate)
        monkeypatch.setenv("TESA_ES_CA_FILE", str(certificate))
        assert len(tesa.open_index(target)) == 1
