"""Credentials, whom to trust, and the timeout: from arguments, else the URL, else the environment."""

import math
import os
import re
import ssl
from base64 import b64encode
from dataclasses import dataclass, field
from typing import Self

from tesa.errors import OptionError
from tesa.index.elastic.address import Address
from tesa.index.elastic.signing import Signer
from tesa.index.protocol import Access
from tesa.storage import StrPath

_TIMEOUT = 60.0  # twice what the server itself waits for a shard or for its cluster


@dataclass(frozen=True)
class Settings:
    authorization: str | None = field(repr=False)
    signer: Signer | None
    tls: dict[str, str]
    """Arguments for the client."""
    timeout: float

    @classmethod
    def of(cls, address: Address, access: Access) -> Self:
        tls = _tls(access) if address.server.startswith("https:") else {}
        signer = _signer(address, access)
        return cls(None if signer else _authorization(address, access), signer, tls, _timeout(access))


def _variable(name: str) -> str | None:
    return os.environ.get(f"TESA_ES_{name.upper()}") or None


def _signer(address: Address, access: Access) -> Signer | None:
    region, has_other = access.get("aws_region"), access.get("api_key") or access.get("user")
    if region and has_other:
        raise OptionError("aws_region", "cannot be combined with an API key or a user")
    if not (region or has_other or address.user):
        region = _variable("aws_region")
    if region and not re.fullmatch(r"[a-z]+(-[a-z0-9]+)+", region):
        raise OptionError("aws_region", f"must be a region such as eu-west-1, not {region!r}")
    return Signer(region) if region else None


def _authorization(address: Address, access: Access) -> str | None:
    api_key, user = access.get("api_key"), access.get("user")
    if api_key and user:
        raise OptionError("api_key", "cannot be combined with a user")
    user = user or address.user
    if not (api_key or user or access.get("password")):
        api_key = _variable("api_key")
    if api_key:
        if not re.fullmatch(r"[!-~]+", key := api_key.strip()):
            raise OptionError("api_key", "must be the encoded key, or id:key")
        return f"ApiKey {_base64(key) if ':' in key else key}"
    user = user or _variable("user")
    password = access.get("password") or address.password or _variable("password")
    if user and not password:
        raise OptionError("password", "is needed with a user; it can be set in TESA_ES_PASSWORD")
    if password and not user:
        raise OptionError("user", "is needed with a password; it can be set in TESA_ES_USER")
    return f"Basic {_base64(f'{user}:{password}')}" if user else None


def _base64(text: str) -> str:
    return b64encode(text.encode(errors="surrogateescape")).decode()


def _tls(access: Access) -> dict[str, str]:
    path, fingerprint = access.get("ca_file"), access.get("ca_fingerprint")
    if not (path or fingerprint):
        path, fingerprint = _variable("ca_file"), _variable("ca_fingerprint")
    if path and fingerprint:
        raise OptionError("ca_fingerprint", "cannot be combined with a CA file")
    if fingerprint:
        if not re.fullmatch(r"[0-9a-f]{64}", digits := fingerprint.strip().replace(":", "").lower()):
            raise OptionError("ca_fingerprint", "must be a SHA-256 fingerprint: 64 hexadecimal digits")
        return {"ssl_assert_fingerprint": digits}
    return {"ca_certs": _ca_file(path)} if path else {}


def _ca_file(path: StrPath) -> str:
    try:
        ssl.create_default_context(cafile=path)
    except OSError as error:
        cause = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise OptionError("ca_file", f"{path}: {cause}") from error
    return os.fspath(path)


def _timeout(access: Access) -> float:
    given = access.get("timeout")
    value = (_variable("timeout") or _TIMEOUT) if given is None else given
    try:
        seconds = float(value)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 86_400:
        option = "TESA_ES_TIMEOUT" if given is None else "timeout"
        raise OptionError(option, f"must be a number of seconds above 0 and within a day, not {value!r}")
    return seconds
