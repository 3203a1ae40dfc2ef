"""The routes that expand a query, search the catalogue and ask the graph."""

from itertools import islice

from werkzeug.exceptions import NotFound

from tesa.catalog.protocol import Browsable
from tesa.errors import OptionError, UnknownTermError
from tesa.expander.expansion import Expansion
from tesa.graph.graph import frozen_of
from tesa.service.editions.edition import Edition, Setup
from tesa.service.routes import searching
from tesa.service.routes.notices import missing_fields, with_notice
from tesa.service.routes.offers import finding
from tesa.service.routes.query_parts import query_parts
from tesa.service.schema import answers, models
from tesa.service.web.route import Json, Route

_OFFERS_TRIED = 5  # times as many as were asked for, since the catalogue may have no record for some


def related(edition: Edition, asked: models.RelatedRequest) -> Json:
    """A term's strongest edges."""
    edges = edition.graph.related(
        asked.term, asked.limit, relations=asked.relations, min_weight=asked.min_weight
    )
    return {"term": asked.term, "related": [edge._asdict() for edge in edges]}


def path(edition: Edition, asked: models.PathRequest) -> Json:
    """The strongest chain of edges from one term to another."""
    try:
        return {"path": [edge._asdict() for edge in edition.graph.path(asked.source, asked.target)]}
    except UnknownTermError:
        return {"path": []}


def groups(edition: Edition, asked: models.GroupsRequest) -> Json:
    """A term's neighbours, clustered by sense or topic."""
    found = edition.graph.groups(asked.term, asked.limit)
    return {
        "term": asked.term,
        "groups": [{"label": label, "terms": [edge._asdict() for edge in edges]} for label, edges in found],
    }


def reading(edition: Edition, asked: models.ReadingRequest) -> Json:
    """Which parts of a query are expanded, kept as typed or excluded, and which words are unknown."""
    concepts = edition.expander.expand(asked.q, strength="synonyms").concepts
    unknown = [concept.text for concept in concepts if concept.term not in edition.graph]
    return {"parts": query_parts(asked.q), "unknown": unknown}


def api_routes(setup: Setup, catalog: Browsable | None, record_url: str | None = None) -> list[Route]:
    searching.check_record_url(record_url)
    live = setup.live_index is not None

    def missing(query: str, asked: models.ExpandOptions) -> list[str]:
        return [] if catalog is None else missing_fields(query, asked, setup.fields, catalog)

    def expanded(edition: Edition, query: str, asked: models.ExpandOptions) -> Expansion:
        return with_notice(edition.expander.expand(query, **asked.options()), missing(query, asked))

    def expand(edition: Edition, asked: models.ExpandRequest) -> Json:
        """Expand a query."""
        return expanded(edition, asked.q, asked).to_dict(asked.dialect)

    def expand_batch(edition: Edition, asked: models.BatchRequest) -> Json:
        """Expand several queries with the same options."""
        if sum(map(len, asked.queries)) > models.MAX_BATCH_CHARACTERS:
            raise OptionError("queries", f"must be at most {models.MAX_BATCH_CHARACTERS:,} characters in all")
        expansions = (expanded(edition, query, asked) for query in asked.queries)
        return {"expansions": [expansion.to_dict(asked.dialect) for expansion in expansions]}

    def info(edition: Edition, asked: models.Parameters) -> Json:
        """The graph's size and sources, and what this service offers."""
        return edition.info | {
            "search": catalog is not None,
            "catalog_name": catalog and catalog.name,
            "live": live,
        }

    def suggest(edition: Edition, asked: models.SuggestRequest) -> Json:
        """Complete a term."""
        offers = edition.graph.suggest(asked.q, _OFFERS_TRIED * asked.limit if catalog else asked.limit)
        kept = finding(catalog, edition.expander, setup.fields, offers, lambda offer: offer.term)
        return {"suggestions": [offer._asdict() for offer in islice(kept, asked.limit)]}

    def related_searches(edition: Edition, asked: models.RelatedSearchesRequest) -> Json:
        """Other things to search for."""
        offers = edition.expander.related_searches(asked.q, _OFFERS_TRIED * asked.limit)
        kept = finding(catalog, edition.expander, setup.fields, offers, lambda offer: offer.query)
        return {"searches": [offer._asdict() for offer in islice(kept, asked.limit)]}

    def search(edition: Edition, asked: models.SearchRequest) -> Json:
        """Search the catalogue with the plain query and with the expanded one."""
        if catalog is None:
            raise NotFound("this service has no catalogue to search; start it with --catalog")
        expansion = expanded(edition, asked.q, asked)
        fields, language = asked.fields or setup.fields, frozen_of(edition.graph).language
        return searching.search(catalog, expansion, fields, asked, record_url, language)

    return [
        Route(
            "/expand",
            ("GET", "POST"),
            models.ExpandRequest,
            answers.Expansion,
            expand,
            not live,
            depends_on=lambda asked: missing(asked.q, asked),
        ),
        Route("/expand/batch", ("POST",), models.BatchRequest, answers.Batch, expand_batch, False),
        Route("/reading", ("GET", "POST"), models.ReadingRequest, answers.Reading, reading),
        Route("/related", ("GET",), models.RelatedRequest, answers.Related, related),
        Route("/path", ("GET",), models.PathRequest, answers.Path, path),
        Route("/groups", ("GET",), models.GroupsRequest, answers.Groups, groups),
        Route("/suggest", ("GET",), models.SuggestRequest, answers.Suggestions, suggest, not catalog),
        Route(
            "/related-searches",
            ("GET",),
            models.RelatedSearchesRequest,
            answers.RelatedSearches,
            related_searches,
            not (live or catalog),
        ),
        Route("/info", ("GET",), models.Parameters, answers.Info, info),
        Route("/search", ("GET", "POST"), models.SearchRequest, answers.Search, search, False, ("404",)),
    ]
