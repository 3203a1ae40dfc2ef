import os
import secrets

import pytest
from engine_http import call, delete_indexes
from engine_proxy import Proxy

from tesa.index.elastic import connection


@pytest.fixture
def prefix(engine, monkeypatch):
    """The start of the names of this test's indexes, which are deleted after it."""
    for name in [name for name in os.environ if name.startswith("TESA_ES_")]:
        monkeypatch.delenv(name)
    prefix = f"test-{secrets.token_hex(4)}-"
    yield prefix
    delete_indexes(engine, prefix)


@pytest.fixture
def url(engine, prefix):
    return lambda name: f"{engine}/{prefix}{name}"


@pytest.fixture
def indexes(engine, prefix):
    """Gives the real names of this test's indexes."""
    return lambda: sorted(call("GET", f"{engine}/{prefix}*/_alias?expand_wildcards=all"))


@pytest.fixture
def proxy(engine, monkeypatch):
    monkeypatch.setattr(connection, "PAUSES", (0.001, 0.002, 0.004))
    with Proxy(engine) as proxy:
        yield proxy
