"""Plain requests to a server, to set up and inspect what the product is tested against."""

import json
import urllib.request

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(method, url, body=None):
    """`body` is sent as JSON, or as it is if it is bytes."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"content-type": "application/json"}, method=method)
    with _DIRECT.open(request, timeout=120) as answer:
        return json.load(answer)


def delete_indexes(server, prefix):
    """One by one, since Elasticsearch refuses to delete by a pattern."""
    for index in call("GET", f"{server}/{prefix}*/_alias?expand_wildcards=all"):
        call("DELETE", f"{server}/{index}")
