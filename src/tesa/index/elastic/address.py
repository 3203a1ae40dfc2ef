"""The URL of an index, taken apart so that its credentials are never shown."""

import os
import re
from dataclasses import dataclass, field
from typing import Self, TypeGuard
from urllib.parse import quote, unquote, urlsplit

from tesa.errors import TesaError
from tesa.storage import StrPath

_SCHEME = re.compile(r"\s*[A-Za-z][\w+.-]*://")
_PORTS = {"http": 80, "https": 443}
_FORM = "an index's URL is http(s)://host:port/index"


def is_url(target: object) -> TypeGuard[str]:
    return isinstance(target, str) and _SCHEME.match(target) is not None


def shown(target: StrPath) -> str:
    """A target without anything that could be a secret, even where it is malformed.

    >>> shown("https://ann:p/w@d@host:9200/es/corpus?key=1")
    'https://host:9200/es/corpus'
    """
    if not is_url(target):
        return os.fspath(target)
    scheme, _, rest = target.strip().partition("://")
    return f"{scheme}://{re.split('[?#]', rest.rpartition('@')[2])[0]}"


@dataclass(frozen=True)
class Address:
    server: str
    """Scheme, host, port and path prefix."""
    index: str
    label: str
    user: str | None
    password: str | None = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        label = shown(url).rstrip("/")
        try:
            parts = urlsplit(url.strip())
            port = parts.port or _PORTS.get(parts.scheme)
            usable = parts.scheme in _PORTS and not (parts.query or parts.fragment or "@" in parts.path)
        except ValueError:
            usable = False
        if not usable or not parts.hostname:
            hint = "; percent-encode any / ? # [ or ] in the password" if "@" in url else ""
            raise TesaError(f"{label}: {_FORM}{hint}")
        prefix, _, index = parts.path.rstrip("/").rpartition("/")
        index = unquote(index)
        if not index.strip(".") or index.startswith("_"):
            raise TesaError(f"{label}: no index is named; {_FORM}")
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
        user, password = (part and unquote(part) for part in (parts.username, parts.password))
        return cls(f"{parts.scheme}://{host}:{port}{prefix}", index, label, user, password)

    @property
    def path(self) -> str:
        return "/" + quote(self.index, safe="*,", errors="replace")
