"""Between the event loop, which waits for clients, and the threads, which never do."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gevent import Timeout
from gevent.threadpool import ThreadPool
from werkzeug.exceptions import BadRequest, HTTPException, RequestTimeout, ServiceUnavailable
from werkzeug.test import run_wsgi_app

from tesa.service.web.parsing import BAD_BODY, MAX_BODY_BYTES

CLIENT_SECONDS = 10
"""To send a body, and to take an answer."""
# Threads add no speed. Up to 8 wait for a catalogue's engine, 6 for a preview and 4 for a large request.
THREADS = 24
MOST_REQUESTS = 128
"""In a thread, or waiting for one."""


class Handover:
    """An app that gives `app` a thread only once the whole request is here. Make it after the fork."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._pool, self._requests = app, ThreadPool(THREADS), 0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            environ["wsgi.input"] = BytesIO(_body(environ))
            if environ["PATH_INFO"] != "/healthz":  # it does no work, so it waits for no thread
                return self._in_thread(environ, start_response)
        except HTTPException as error:
            environ["tesa.refusal"] = error  # the app answers with it at once, and counts it
        return self._app(environ, start_response)

    def _in_thread(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._requests >= MOST_REQUESTS:
            raise ServiceUnavailable("too many requests are waiting", retry_after=1)
        self._requests += 1
        try:
            body, status, headers = self._pool.apply(run_wsgi_app, (self._app, environ, True))
        finally:
            self._requests -= 1
        start_response(status, headers.to_wsgi_list())
        return [b"".join(body)]


def _body(environ: WSGIEnvironment) -> bytes:
    """As much as the app needs to answer, or to see that it is too long."""
    if int(environ.get("CONTENT_LENGTH") or 0) > MAX_BODY_BYTES:
        return b""
    try:
        with Timeout(CLIENT_SECONDS, TimeoutError):
            body: bytes = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
    except TimeoutError as error:
        raise RequestTimeout(f"the body did not arrive within {CLIENT_SECONDS} seconds") from error
    except OSError as error:
        raise BadRequest(BAD_BODY) from error
    return body
