"""What requests may hold. These models validate them, and describe them in `/openapi.json`."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from tesa.expander import MAX_QUERY_LENGTH
from tesa.expander.expansion import DIALECTS
from tesa.expander.options import MATCHES, MAX_LIMIT, OPERATORS, STRENGTHS, SYNTAXES
from tesa.frozen.frozen import RELATIONS
from tesa.query.fields import MOST_FIELDS

MAX_TERM_LENGTH = 200
MAX_BATCH = 100
MAX_BATCH_CHARACTERS = MAX_QUERY_LENGTH  # so that a batch costs no more than the longest query
MAX_SIZE = 50
MAX_OFFSET = 450
MAX_CHANGES = 200
MAX_LINE_LENGTH = 500


def _split(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must be some text")
    return text


def _known_dialect(name: str) -> str:
    if name not in DIALECTS:
        raise ValueError(f"must be one of {', '.join(DIALECTS)}, not {name!r}")
    return name


def _choices(names: Collection[str]) -> Any:
    """Only described here: `tesa.expander.Options` and the graph refuse any other."""
    return Field(json_schema_extra={"enum": [*names]})


Text = Annotated[
    str,
    Field(
        min_length=1, max_length=MAX_QUERY_LENGTH, description="The query as typed.", examples=["diabetes"]
    ),
    AfterValidator(_not_blank),
]
Term = Annotated[str, Field(min_length=1, max_length=MAX_TERM_LENGTH, examples=["diabetes"])]
Limit = Annotated[int, Field(ge=0, le=MAX_LIMIT, description="The most terms to give.")]
Weight = Annotated[float, Field(ge=0, le=1, description="Leave out terms that weigh less.")]
Relation = Annotated[str, _choices(RELATIONS)]
Relations = Annotated[list[Relation], BeforeValidator(_split)]
Fields = Annotated[list[str], Field(max_length=MOST_FIELDS), BeforeValidator(_split)]
Line = Annotated[
    str, Field(max_length=MAX_LINE_LENGTH, pattern=r"^[^\x00-\x08\x0a-\x1f]+$", examples=["block: trial"])
]
Dialect = Annotated[str, _choices(DIALECTS), AfterValidator(_known_dialect)]
Matching = Annotated[str, _choices(MATCHES)]
Operator = Annotated[str, _choices(OPERATORS)]
Syntax = Annotated[str, _choices(SYNTAXES)]
Strength = Annotated[str, _choices(STRENGTHS)]


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class ExpandOptions(Parameters):
    fields: Fields | None = Field(None, description="The fields to search, with optional boosts: title^2.")
    exact_fields: Fields | None = Field(None, description="Fields that keep stop words and do not stem.")
    limit: Limit | None = None
    min_weight: Weight | None = None
    relations: Relations | None = None
    operator: Operator | None = Field(None, description="`and` requires every concept, or a synonym.")
    syntax: Syntax | None = Field(None, description="`plain` reads no quotes or operators.")
    strength: Strength | None = Field(None, description="How much to add.")
    reweight: bool | None = Field(None, description="With false, every typed word weighs 1.")
    prefix: bool | None = Field(None, description="With true, the last word may be unfinished.")
    encoder: bool | None = Field(None, description="With false, the graph's encoder is not used.")
    match: Matching | None = Field(None, description="Which added terms may find records.")
    minimum_should_match: int | str | None = Field(
        None, description="How many concepts a record must have.", examples=["75%"]
    )

    def options(self) -> dict[str, Any]:
        """The options that the request sets."""
        given = _OPTIONS & self.model_fields_set
        return {name: value for name in given if (value := getattr(self, name)) is not None}


_OPTIONS = frozenset(ExpandOptions.model_fields)


class AnswerOptions(ExpandOptions):
    dialect: Dialect | None = Field(
        None, description="Write the query for this engine only, which is faster."
    )


class ExpandRequest(AnswerOptions):
    q: Text


class BatchRequest(AnswerOptions):
    queries: list[Text] = Field(
        max_length=MAX_BATCH, description=f"At most {MAX_BATCH_CHARACTERS:,} characters in all."
    )


class SearchRequest(ExpandRequest):
    size: int = Field(10, ge=0, le=MAX_SIZE, description="The most hits in each list.")
    offset: int = Field(0, ge=0, le=MAX_OFFSET, description="How many hits to skip in each list.")
    only_new: bool = Field(False, description="List as expanded only what the plain query does not find.")
    whole: bool = Field(False, description="Give each hit's whole abstract as `text`, and its `keywords`.")


class Changes(Parameters):
    add: list[Line] = Field([], max_length=MAX_CHANGES, description="Lines for the end of the rules file.")
    remove: list[Line] = Field([], max_length=MAX_CHANGES, description="Rules to take out of it.")
    replace: dict[Line, Line] = Field(
        {}, max_length=MAX_CHANGES, description="For a rule, the whole line to put in its place."
    )


class ExpandPreview(Changes, ExpandRequest):
    pass


class SearchPreview(Changes, SearchRequest):
    pass


class SaveRequest(Changes):
    revision: str = Field(max_length=64, description="Of the file that the changes are for, from /rules.")


class LinesRequest(Parameters):
    since: str | None = Field(None, max_length=64, description="A revision to compare the file with.")


class RewriteRequest(ExpandOptions):
    """The caller's search request is the whole body, so the options are in the URL."""

    fields: Fields | None = Field(None, description="The fields that hold the records' text.")
    explain: bool = Field(False, description="Answer with `body`, and what became of each text clause.")
    body: Any


class RelatedRequest(Parameters):
    term: Term
    limit: Limit = 10
    relations: Relations | None = None
    min_weight: Weight = 0.0


class RelatedSearchesRequest(Parameters):
    q: Text
    limit: Limit = 5


class ReadingRequest(Parameters):
    q: Text


class PathRequest(Parameters):
    source: Term = Field(alias="from")
    target: Term = Field(alias="to")


class GroupsRequest(Parameters):
    term: Term
    limit: Limit = 40


class SuggestRequest(Parameters):
    q: str = Field(max_length=MAX_TERM_LENGTH, description="The start of a term.", examples=["diab"])
    limit: Limit = 10
