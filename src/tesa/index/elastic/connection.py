"""Requests to the server, tried again where that can help, with each failure as one line."""

import json
import os
import random
import time
from collections.abc import Iterator
from typing import Any

import elasticsearch

from tesa.errors import TesaError
from tesa.es_mappings.corpus import Json
from tesa.index.elastic.address import Address
from tesa.index.elastic.settings import Settings
from tesa.index.protocol import Access

BUSY = (429, 502, 503, 504)
PAUSES = (0.5, 1, 2, 4, 8, 16, 30)
"""Seconds between tries: a minute in all, which outlasts a node's restart."""
_CONNECTIONS = 64  # a thread that finds none free waits outside its timeout


class EngineError(TesaError):
    """The server could not be reached, or refused a request."""

    def __init__(self, message: str, status: int = 0, kind: str = "") -> None:
        super().__init__(message)
        self.status = status
        """0 where no answer came."""
        self.kind = kind

    @property
    def may_pass(self) -> bool:
        return self.status in BUSY or self.kind == "no_answer"


def tries(patient: bool = True) -> Iterator[bool]:
    """Pause before each try but the first, and say whether it is the last."""
    for pause in PAUSES if patient else ():
        yield False
        time.sleep(pause * random.uniform(0.75, 1.25))
    yield True


class Connection:
    """A connection to one index, safe to share between threads and to use after a fork.

    It calls the client's transport, since the client's own methods refuse OpenSearch and older servers.
    """

    def __init__(self, url: str, access: Access, *, patient: bool = True) -> None:
        self.address = Address.parse(url)
        self._settings = Settings.of(self.address, access)
        self.timeout = self._settings.timeout
        self._patient = patient
        self._has_answered = False
        self._client: tuple[int, elasticsearch.Elasticsearch] | None = None

    def error(self, problem: str, status: int = 0, kind: str = "") -> EngineError:
        return EngineError(f"{self.address.label}: {problem}", status, kind)

    def request(
        self, method: str, path: str, body: Json | bytes | None = None, *, retry: bool = True
    ) -> Json:
        """Send JSON, or bytes as JSON lines. A server that has never answered is not waited for."""
        for last in tries(self._patient and retry):
            try:
                return self._send(method, path, body)
            except EngineError as error:
                if last or not (error.may_pass and self._has_answered):
                    raise
        raise AssertionError

    def _send(self, method: str, path: str, body: Json | bytes | None) -> Json:
        headers = {"accept": "application/json"}
        if body is not None:
            headers["content-type"] = f"application/{'x-ndjson' if isinstance(body, bytes) else 'json'}"
        if self._settings.authorization:
            headers["authorization"] = self._settings.authorization
        if signer := self._settings.signer:
            body = json_lines(body) if isinstance(body, dict) else body  # the very bytes are signed
            headers = signer.signed(method, self.address.server + path, headers, body)
        try:
            meta, answer = self._transport().perform_request(
                method,
                path,
                body=body,
                headers=headers,
                request_timeout=self.timeout,
                max_retries=0,
                retry_on_status=(),
            )
        except elasticsearch.TransportError as error:
            raise self._unanswered(error) from None
        self._has_answered = True
        if meta.status >= 300:
            raise self.refusal(meta.status, answer.get("error") if isinstance(answer, dict) else None)
        if not isinstance(answer, dict):
            raise self.not_an_engine()
        return answer

    def _transport(self) -> Any:
        """This process's transport. A forked child must not read from its parent's sockets."""
        held = self._client
        if held is None or held[0] != os.getpid():
            tls: dict[str, Any] = self._settings.tls
            try:
                client = elasticsearch.Elasticsearch(
                    self.address.server, connections_per_node=_CONNECTIONS, **tls
                )
            except ValueError:
                raise self.error("the host's name is not valid") from None
            held = self._client = os.getpid(), client
        return held[1].transport

    def _unanswered(self, error: elasticsearch.TransportError) -> EngineError:
        if isinstance(error, elasticsearch.SerializationError):
            return self.not_an_engine()
        if isinstance(error, elasticsearch.ConnectionTimeout):
            return self.error(f"the server did not answer within {self.timeout:g} s", kind="no_answer")
        cause = _innermost(error)
        if isinstance(error, elasticsearch.SSLError):
            if distrust := getattr(cause, "verify_message", None):
                remedy = "see --ca-file and --ca-fingerprint"
                return self.error(f"the server's certificate is not trusted ({distrust}); {remedy}")
            problem = f"the TLS connection failed ({getattr(cause, 'reason', None) or cause})"
        else:
            problem = f"cannot reach the server ({getattr(cause, 'strerror', None) or 'connection dropped'})"
        hint = "" if self._has_answered else "; check that it is running, and the URL's scheme and port"
        return self.error(problem + hint, kind="no_answer")

    def not_an_engine(self) -> EngineError:
        return self.error("the answer is not from Elasticsearch or OpenSearch; check the URL")

    def refusal(self, status: int, error: object) -> EngineError:
        """The failure of a request, or of one item in it."""
        kind = str(error.get("type", "")) if isinstance(error, dict) else ""
        if status in (401, 403) and self._settings.signer and not error:  # Amazon's answer, not the engine's
            problem = "the server refused the AWS identity; check the region and the domain's access policy"
        elif status == 401 and self._settings.authorization:
            what = "API key" if self._settings.authorization.startswith("ApiKey") else "user or password"
            problem = f"the server refused the {what}"
        elif status == 401:
            problem = (
                "the server needs credentials; set TESA_ES_API_KEY, or TESA_ES_USER and TESA_ES_PASSWORD"
            )
        elif kind == "index_not_found_exception":
            problem = "no such index; make one with `tesa index FILE... --to URL`"
        else:
            problem = f"the server answered {status}" + (f" ({self.reason(error)})" if error else "")
        return self.error(problem, status, kind)

    def reason(self, error: object) -> str:
        """The server's own words for a failure, on one line."""
        if isinstance(error, dict):
            root = (error.get("root_cause") or [error])[0]
            error = f"{root.get('type')}: {root.get('reason')}"
        text = " ".join(str(error).split())
        if self._settings.authorization:
            text = text.replace(self._settings.authorization.split()[1], "***")
        return text[:300]


def json_lines(*values: Json) -> bytes:
    return "".join(json.dumps(value, separators=(",", ":")) + "\n" for value in values).encode()


def _innermost(error: BaseException) -> BaseException:
    while inner := error.__cause__ or next((a for a in error.args if isinstance(a, BaseException)), None):
        error = inner
    return error
