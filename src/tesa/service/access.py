"""Who may call: the API key, and the origins whose pages may read the answers."""

import hmac
import re
from collections.abc import Collection

from flask import Request, Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from tesa.errors import OptionError

_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s*?#@]+")
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match, X-API-Key",
    "Access-Control-Max-Age": "7200",
}


class Access:
    def __init__(self, api_key: str | None, cors_origins: Collection[str]) -> None:
        if api_key is not None and not re.fullmatch(r"[!-~]+", api_key):
            raise OptionError("api_key", "must be printable ASCII with no spaces, and not empty")
        self._key = api_key.encode() if api_key else None
        listed = [cors_origins] if isinstance(cors_origins, str) else cors_origins
        self._origins = {origin.lower().rstrip("/") for origin in listed}
        for origin in self._origins:
            if not _ORIGIN.fullmatch(origin):
                raise OptionError(
                    "cors_origins", f"{origin!r} is not * or an origin like https://example.org"
                )

    @property
    def has_key(self) -> bool:
        return self._key is not None

    def check_key(self, request: Request) -> None:
        if self._key is None:
            return
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        offered = request.headers.get("X-API-Key", ""), token if scheme.lower() == "bearer" else ""
        if not any(hmac.compare_digest(key.strip().encode(errors="replace"), self._key) for key in offered):
            message = "the API key is missing or wrong; send it as X-API-Key, or as a Bearer token"
            raise Unauthorized(message, www_authenticate=WWWAuthenticate("Bearer"))

    def allow_origin(self, request: Request, response: Response) -> None:
        if not self._origins:
            return
        response.headers.add("Vary", "Origin")
        origin = "*" if "*" in self._origins else request.headers.get("Origin", "")
        if origin in self._origins:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = "ETag"
            if request.method == "OPTIONS":
                response.headers.update(_PREFLIGHT)
