"""What an index's mapping and settings say about searching each of its fields."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, Self

from tesa.analysis.languages import LANGUAGES

Json = dict[str, Any]

Kind = Literal["words", "value", "fragments", "other", "unknown"]
"""What a field or an analyzer matches: whole words; a whole value; prefixes, n-grams or sounds; no text.

It is `unknown` for an analyzer of the index's own whose definition was not given.
"""

_TEXT_TYPES = ("text", "match_only_text", "annotated_text")
_WHOLE_TOKENIZERS = ("keyword", "path_hierarchy", "PathHierarchy")
_FRAGMENTS = re.compile(r"n_?gram|edge|auto_?complete|typeahead|prefix|suggest|partial|_start|phonetic", re.I)
_STEMMERS = re.compile(r"stem(?!mer_override)|snowball|hunspell")
_PLAIN_ANALYZERS = ("standard", "simple", "whitespace", "pattern", "icu_analyzer")
STEMMING_ANALYZERS = ("snowball", *(language.name.lower() for language in LANGUAGES.values()))


class Analyzer(NamedTuple):
    kind: Kind = "unknown"
    stems: bool = False
    is_exact: bool = False
    """Whether it is known to keep stop words and not to stem."""


class Field(NamedTuple):
    kind: Kind
    stems: bool = False
    is_exact: bool = False
    has_positions: bool = True
    source: str = ""
    """For a sub-field or an alias, the field whose text it holds."""
    copy_to: tuple[str, ...] = ()


class IndexFields(NamedTuple):
    fields: Mapping[str, Field]
    analyzers: Mapping[str, Analyzer]
    """The index's own."""
    default_fields: tuple[str, ...] = ("*",)
    """What a clause searches if it names no field."""

    @classmethod
    def of(cls, description: Mapping[str, Any]) -> Self:
        """From the answer to `GET /INDEX` or `GET /INDEX/_mapping`, with or without the index's name.

        >>> title = {"type": "text", "analyzer": "english", "fields": {"raw": {"type": "keyword"}}}
        >>> fields = IndexFields.of({"mappings": {"properties": {"title": title}}}).fields
        >>> fields["title"].stems, fields["title.raw"].kind, fields["title.raw"].source
        (True, 'value', 'title')
        """
        fields: dict[str, Field] = {}
        analyzers: dict[str, Analyzer] = {}
        defaults: list[str] = []
        for index in _indexes(description):
            settings = _flat(index.get("settings", {}))
            own = {name: _defined(name, settings) for name in _analyzer_names(settings)}
            for name, field in _fields(index.get("mappings", index).get("properties", {}), "", own):
                fields[name] = _common(fields.get(name, field), field)
            analyzers |= own
            defaults += _listed(settings.get("query.default_field", "*"))
        return cls(fields, analyzers, tuple(dict.fromkeys(defaults)) or ("*",))

    def to_json(self) -> Json:
        """For a graph's file."""
        return {
            "fields": {name: [*field[:-1], list(field.copy_to)] for name, field in self.fields.items()},
            "analyzers": {name: list(analyzer) for name, analyzer in self.analyzers.items()},
            "default_fields": list(self.default_fields),
        }

    @classmethod
    def from_json(cls, kept: Json) -> Self:
        fields = {name: Field(*row)._replace(copy_to=tuple(row[-1])) for name, row in kept["fields"].items()}
        analyzers = {name: Analyzer(*row) for name, row in kept["analyzers"].items()}
        return cls(fields, analyzers, tuple(kept["default_fields"]))


NO_MAPPING = IndexFields({}, {})


def analyzer_named(name: str, own: Mapping[str, Analyzer]) -> Analyzer:
    """One of the index's own or a built-in one. Any other is judged by its name."""
    if name in own:
        return own[name]
    if name in ("default", *_PLAIN_ANALYZERS):
        return Analyzer("words", is_exact=True)
    if name in ("stop", *STEMMING_ANALYZERS):
        return Analyzer("words", stems=name != "stop")
    if "keyword" in name or name == "fingerprint":
        return Analyzer("value")
    return Analyzer("fragments" if _FRAGMENTS.search(name) else "unknown")


def _indexes(description: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    if "mappings" in description or "properties" in description:
        return [description]
    return [index for index in description.values() if isinstance(index, Mapping) and "mappings" in index]


def _flat(settings: Mapping[str, Any], prefix: str = "") -> Json:
    """Settings may be nested or dotted, and inside `index` or not."""
    flat: Json = {}
    for name, value in settings.items():
        if isinstance(value, Mapping):
            flat |= _flat(value, f"{prefix}{name}.")
        else:
            flat[f"{prefix}{name}".removeprefix("index.")] = value
    return flat


def _analyzer_names(settings: Json) -> list[str]:
    return sorted({name.split(".")[2] for name in settings if name.startswith("analysis.analyzer.")})


def _defined(name: str, settings: Json) -> Analyzer:
    def type_of(part: str, step: str) -> str:
        return str(settings.get(f"analysis.{part}.{step}.type", step))

    prefix = f"analysis.analyzer.{name}"
    if (built_in := settings.get(f"{prefix}.type", "custom")) != "custom":
        analyzer = analyzer_named(built_in, {})
        return analyzer._replace(is_exact=analyzer.is_exact and f"{prefix}.stopwords" not in settings)
    tokenizer = type_of("tokenizer", settings.get(f"{prefix}.tokenizer", "standard"))
    steps = _listed(settings.get(f"{prefix}.filter", []))
    if any(_FRAGMENTS.search(step) for step in (tokenizer, *(type_of("filter", step) for step in steps))):
        return Analyzer("fragments")
    if tokenizer in _WHOLE_TOKENIZERS:
        return Analyzer("value")
    # The stemmer for possessives leaves plurals as they are.
    filters = [type_of("filter", step) for step in steps if not _is_possessive(step, settings)]
    stems = any(map(_STEMMERS.search, filters))
    return Analyzer("words", stems, is_exact=not stems and "stop" not in filters)


def _is_possessive(step: str, settings: Json) -> bool:
    names = (settings.get(f"analysis.filter.{step}.{option}") for option in ("language", "name"))
    return "possessive_english" in names


def _fields(properties: Json, prefix: str, own: Mapping[str, Analyzer]) -> Iterator[tuple[str, Field]]:
    for step, definition in properties.items():
        name = prefix + step
        if "properties" in definition or definition.get("type", "object") in ("object", "nested"):
            yield from _fields(definition.get("properties", {}), f"{name}.", own)
            continue
        yield name, _field(definition, own)
        for suffix, inner in definition.get("fields", {}).items():
            yield f"{name}.{suffix}", _field(inner, own)._replace(source=name)


def _field(definition: Json, own: Mapping[str, Analyzer]) -> Field:
    kind, copy_to = definition.get("type"), tuple(_listed(definition.get("copy_to", [])))
    if kind == "alias":
        return Field("other", source=definition["path"])
    if kind not in _TEXT_TYPES or str(definition.get("index")).lower() == "false":
        kinds: dict[Any, Kind] = {"keyword": "value", "search_as_you_type": "fragments"}
        return Field(kinds.get(kind, "other"), copy_to=copy_to)
    indexing = analyzer_named(definition.get("analyzer", "default"), own)
    searching = analyzer_named(definition.get("search_analyzer", "standard"), own)
    has_positions = definition.get("index_options") not in ("docs", "freqs")
    matches = searching.kind if searching.kind in ("value", "fragments") else indexing.kind
    return Field(matches, indexing.stems, indexing.is_exact, has_positions, "", copy_to)


def _common(one: Field, other: Field) -> Field:
    """What holds for a field in both of two indexes."""
    return Field(
        other.kind if one.kind == "words" else one.kind,
        one.stems and other.stems,
        one.is_exact and other.is_exact,
        one.has_positions and other.has_positions,
        one.source,
        tuple(dict.fromkeys(one.copy_to + other.copy_to)),
    )


def _listed(value: Any) -> list[str]:
    return [name.strip() for name in value.split(",")] if isinstance(value, str) else list(value)
