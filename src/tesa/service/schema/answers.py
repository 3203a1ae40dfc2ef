"""The shapes of answers, for `/openapi.json`. Answers are written without them, which is faster."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tesa.service.schema.models import Relation


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Concept(Answer):
    text: str
    start: int
    end: int
    term: str


class Addition(Answer):
    term: str
    weight: float = Field(ge=0, le=1)
    relation: Relation
    from_: list[str] = Field(alias="from")
    sources: dict[str, float]
    reason: str = Field(description="Why it has this weight, for people to read.")
    finds: bool = Field(description="Whether it may find records, or only reorders them.")


class Expansion(Answer):
    """It has `elasticsearch`, `lucene` and `solr`, or only the one that `dialect` names."""

    query: str
    corrected: str | None = Field(description="The query with its spelling mended, if it needed that.")
    stand_in: str | None = Field(
        description="The related term that finds records in the query's place, if any."
    )
    concepts: list[Concept]
    terms: list[Addition]
    truncated: bool
    mode: str
    notice: str | None = None
    elasticsearch: dict[str, Any] = Field(default_factory=dict)
    lucene: str = Field(default_factory=str)
    solr: dict[str, str] | None = Field(
        None, description="Null where a field is a pattern, which Solr lacks."
    )


class Part(Answer):
    start: int
    end: int
    text: str
    kind: Literal["text", "literal", "excluded"] = Field(description="Only `text` is expanded.")


class Reading(Answer):
    parts: list[Part]
    unknown: list[str] = Field(description="The concepts that the graph lacks.")


class Batch(Answer):
    expansions: list[Expansion]


class SearchBody(Answer):
    """The body of a search request to Elasticsearch or OpenSearch."""

    model_config = ConfigDict(
        extra="allow", json_schema_extra={"examples": [{"query": {"match": {"title": "diabetes"}}}]}
    )


class Edge(Answer):
    source: str
    term: str
    weight: float = Field(gt=0, le=1)
    relation: Relation
    sources: dict[str, float]
    sense: str | None


class Related(Answer):
    term: str
    related: list[Edge]


class Path(Answer):
    path: list[Edge]


class Group(Answer):
    label: str
    terms: list[Edge]


class Groups(Answer):
    term: str
    groups: list[Group]


class Suggestion(Answer):
    term: str
    document_frequency: int


class Suggestions(Answer):
    suggestions: list[Suggestion]


class RelatedSearch(Answer):
    query: str
    weight: float


class RelatedSearches(Answer):
    searches: list[RelatedSearch]


class Info(Answer):
    """It also holds the settings that the graph was built with."""

    model_config = ConfigDict(extra="allow")

    format_version: int
    terms: int
    edges: int
    relations: dict[str, int]
    sources: dict[str, int]
    search: bool
    catalog_name: str | None = Field(description="Of the files or the index that `/search` searches.")
    live: bool


class Matched(Answer):
    term: str
    typed: bool


class Hit(Answer):
    id: str
    title: str
    abstract: str
    text: str | None = Field(None, description="The whole abstract, where `whole` asks for it.")
    keywords: list[str] | None = Field(None, description="Where `whole` asks for them.")
    url: str | None = Field(description="The record's own page, where it is known.")
    score: float
    matched: list[Matched]
    new: bool = Field(description="The plain query does not match this record at all.")


class Results(Answer):
    total: int
    hits: list[Hit]


class Search(Answer):
    expansion: Expansion
    plain: Results
    expanded: Results


class RulesStatus(Answer):
    editable: bool = Field(description="Whether the service has an edit key.")
    revision: str | None = Field(description="Of the rules file as it is now. Null where there is none.")
    live_revision: str | None = Field(description="Of the rules that are served.")
    live_since: str = Field(description="When they were loaded, in ISO 8601.")
    live_rules: int = Field(description="How many lines of them hold a rule.")
    refused: str | None = Field(description="Why the newest graph, rules or settings are not served.")
    warning: str | None = Field(description="Set where the last change lost many rules.")


class RuleWarning(Answer):
    line: str
    message: str


class RuleWarnings(Answer):
    warnings: list[RuleWarning]


class Saved(Answer):
    revision: str


class Entry(Answer):
    rule: str
    comment: str


class Difference(Answer):
    removed: list[str]
    added: list[str]


class RuleLines(Saved):
    lines: list[str]
    entries: list[Entry] = Field(description="Each line that has a rule, a comment or both.")
    since: Difference | None = Field(description="Null where that revision was not served recently.")


class Health(Answer):
    status: str


class Readiness(Health):
    version: str = Field(description="Changes with the graph, the rules and the settings.")
    stale: bool = Field(description="The newest files were refused, and earlier ones are served.")


class Problem(Answer):
    status: int
    message: str
    parameter: str | None


class Error(Answer):
    error: Problem
