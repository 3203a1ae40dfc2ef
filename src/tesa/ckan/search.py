"""CKAN's `package_search`, widened. Nothing here needs CKAN itself."""

import logging
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from tesa.es_mappings.solr import parameters
from tesa.es_mappings.solr_tree import for_edismax
from tesa.expander import Expander
from tesa.expander.expansion import replaced_words_of, tree_of
from tesa.query.budget import fit
from tesa.query.tree import TYPED, Best, Bool, Match

CKAN_DEFAULTS = {"qf": "name^4 title^4 tags^2 groups^2 text", "mm": "2<-1 5<80%", "tie": "0.1"}

_SYNTAX = re.compile(r"""[:"]|\{!|^''$|(?<!\S)(?:[-+]|(?:AND|OR|NOT|&&|\|\|)(?!\S))""")
_WORD = re.compile(r"[^ \t\r\n\u3000]+")  # Solr does not split at other spaces

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")


def search(
    run: Callable[[dict[str, Any]], _Result], request: Mapping[str, Any], expander: Callable[[], Expander]
) -> _Result:
    """Run the widened request, or the caller's own where anything about that fails."""
    try:
        if _is_plain_text(request) and (changes := _widened(request, expander())):
            return run({**request, **changes})
    except Exception as error:
        _log.warning("tesa: searching without expansion: %.300s", error)
    return run(dict(request))


def _is_plain_text(request: Mapping[str, Any]) -> bool:
    """Fields, quotes and operators are left to CKAN, which reads them in its own way."""
    query = request.get("q")
    if not isinstance(query, str) or not query.strip() or _SYNTAX.search(query):
        return False
    switch = request.get("ext_tesa", (request.get("extras") or {}).get("ext_tesa"))
    return request.get("defType", "dismax") == "dismax" and str(switch).lower() != "false"


def _widened(request: Mapping[str, Any], expander: Expander) -> dict[str, str] | None:
    """CKAN's `mm` goes on counting the typed words, and a synonym counts for those that it stands for."""
    settings = {name: str(request.get(name, default)) for name, default in CKAN_DEFAULTS.items()}
    fields = settings["qf"].split()
    expansion = expander.expand(request["q"], fields=fields, syntax="plain")
    if not expansion.terms or expansion.truncated:
        return None
    tree, words = tree_of(expansion), _WORD.findall(request["q"])
    synonyms = replaced_words_of(expansion)
    # One word is not counted, so that related terms may find records too.
    counted = [Best((word, *synonyms.get(word, ()))) for word in map(Match, words)] if len(words) > 1 else []
    conditions = tuple(for_edismax(word, scored=False) for word in counted)
    fitted, lost = fit(Bool((for_edismax(tree),), conditions), fields)
    if not isinstance(fitted, Bool) or any(leaf.priority > TYPED for leaf in lost):
        return None
    minimum = settings["mm"] if conditions else "0"
    return parameters(fitted.must[0], fields, fitted.should, minimum) | {"tie": settings["tie"]}
