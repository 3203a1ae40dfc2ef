"""Who may call: the API key, the key for editing, and the origins whose pages may read the answers."""

import hmac
import re
from collections.abc import Collection

from flask import Request, Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from tesa.errors import OptionError

_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s*?#@]+")
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match, X-API-Key",
    "Access-Control-Max-Age": "7200",
}


def _checked(option: str, key: str | None) -> bytes | None:
    if key is not None and not re.fullmatch(r"[!-~]+", key):
        raise OptionError(option, "must be printable ASCII with no spaces, and not empty")
    return key.encode() if key else None


def _is_key(offered: str, key: bytes) -> bool:
    return hmac.compare_digest(offered.strip().encode(errors="replace"), key)


class EditKey:
    """The key for saving rules. Other sites cannot use it: no cookie has it, and no preflight allows it."""

    def __init__(self, edit_key: str | None, api_key: str | None) -> None:
        self._key = _checked("edit_key", edit_key)
        self.is_set = self._key is not None
        if self.is_set and edit_key == api_key:
            raise OptionError("edit_key", "must differ from the API key, which every caller has")

    def is_in(self, request: Request) -> bool:
        return self._key is not None and _is_key(request.headers.get("X-Edit-Key", ""), self._key)

    def check(self, request: Request) -> None:
        if self._key is None:
            raise Forbidden("editing is off; start the service with --rules and --edit-key-file")
        if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
            raise Forbidden("another site's page may not edit the rules")
        if not self.is_in(request):
            raise Forbidden("the edit key is missing or wrong; send it as X-Edit-Key")


class Access:
    def __init__(self, api_key: str | None, cors_origins: Collection[str]) -> None:
        self._key = _checked("api_key", api_key)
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
        if not any(_is_key(key, self._key) for key in offered):
            message = "the API key is missing or wrong; send it as X-API-Key, or as a Bearer token"
            raise Unauthorized(message, www_authenticate=WWWAuthenticate("Bearer"))

    def allow_origin(self, request: Request, response: Response) -> None:
        if not self._origins:
            return
        response.headers.add("Vary", "Origin")
        origin = "*" if "*" in self._origins else request.headers.get("Origin", "")
        if origin in self._origins:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = "ETag, X-Graph-Version"
            if request.method == "OPTIONS":
                response.headers.update(_PREFLIGHT)
