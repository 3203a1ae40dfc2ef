"""The Flask app and its routes."""

from flask import Flask, Response, jsonify, request
from flask.json.provider import DefaultJSONProvider

from tesa.expander import Expander
from tesa.graph import Graph
from tesa.service.failures import answer_errors_in_json
from tesa.service.models import ExpandRequest
from tesa.service.parsing import MAX_BODY_BYTES, parse


class _OrderedJSON(DefaultJSONProvider):
    sort_keys = False


def create_app(graph: Graph, *, index: str | None = None, settings: str | None = None) -> Flask:
    """A WSGI app that expands queries with `graph`."""
    app = Flask(__name__, static_folder=None)
    app.json = _OrderedJSON(app)
    # Werkzeug cuts a chunked body at this size and says nothing. One byte more shows that it was too long.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    answer_errors_in_json(app)
    expander = Expander(graph, index, settings=settings)

    @app.route("/expand", methods=["GET", "POST"])
    def expand() -> Response:
        asked = parse(ExpandRequest, request)
        return jsonify(expander.expand(asked.q, **asked.options()).to_dict())

    @app.get("/healthz")
    def healthz() -> Response:
        return jsonify(status="ok")

    return app
