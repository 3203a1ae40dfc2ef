"""What CKAN loads for `tesa` in `ckan.plugins`."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ckan import plugins
from ckan.plugins import toolkit

import tesa
from tesa.ckan.search import search

_PREFIX = "ckanext.tesa."
_SETTINGS = {
    "graph": "The graph file that `tesa build` wrote.",
    "rules": "A file of rules to apply to the graph.",
    "match": "Which added terms may find datasets: synonyms, bounded or any.",
    "strength": "How much to add: synonyms, light, normal or broad.",
}


class TesaPlugin(plugins.SingletonPlugin):  # type: ignore[misc]
    plugins.implements(plugins.IActions)
    plugins.implements(plugins.IConfigDeclaration)

    def declare_config_options(self, declaration: Any, key: Any) -> None:
        for name, description in _SETTINGS.items():
            declaration.declare(_PREFIX + name).set_description(description)

    def get_actions(self) -> dict[str, Any]:
        return {"package_search": toolkit.chained_action(toolkit.side_effect_free(_package_search))}


def _package_search(original: Callable[..., Any], context: Any, request: dict[str, Any]) -> Any:
    settings = {name: value for name in _SETTINGS if (value := toolkit.config.get(_PREFIX + name))}
    return search(partial(original, context), request, partial(_expander, **settings))


@cache
def _expander(graph: str | None = None, rules: str | None = None, **options: Any) -> tesa.Expander:
    """A failure is not cached, so a graph that comes later is found."""
    if graph is None:
        raise tesa.OptionError(f"{_PREFIX}graph", "must name a graph file")
    return tesa.Expander(tesa.load(graph, rules=rules), **options)
