"""Flags that several commands share."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def list_option(*names: str, help: str) -> Decorator:
    """A flag that may be repeated or hold commas. It gives its items, or None where it was not passed."""
    return click.option(*names, multiple=True, callback=_items, metavar="LIST", help=help)


def _items(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str] | None:
    if not values:
        return None
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Leave out the flags that were not passed, so that the API's defaults apply."""
    return {name: value for name, value in options.items() if value is not None}


def together(*options: Decorator) -> Decorator:
    """Several flags as one decorator. `--help` lists them in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


graph_option = click.option(
    "-g", "--graph", "graph_file", required=True, metavar="GRAPH", help="A file made by `tesa build`."
)
rules_option = click.option("--rules", metavar="FILE", help="Links to add, reweight or block.")
settings_option = click.option("--settings", metavar="FILE", help="What `tesa eval search --tune` saved.")
live_option = click.option("--index", metavar="TARGET", help="Expand live, with this index of the corpus.")
mapping_option = click.option(
    "--mapping",
    metavar="TARGET",
    help="The searched index's URL, or a JSON file with what GET /INDEX answers.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
min_weight_option = click.option("--min-weight", type=float, help="Leave out terms that weigh less (0 to 1).")
match_option = click.option(
    "--match",
    metavar="[synonyms|bounded|any]",
    help="Which added terms may find records; bounded by default.",
)
operator_option = click.option("--operator", metavar="[or|and]", help="With `and`, every concept must match.")
minimum_option = click.option(
    "--minimum-should-match", metavar="COUNT", help="How many concepts must match, such as 2 or 75%."
)
strength_option = click.option("--strength", metavar="[synonyms|light|normal|broad]", help="How much to add.")
relations_option = list_option("--relations", help="Keep only these: synonym, narrower, broader, related.")
encoder_options = together(
    click.option("--encoder", is_flag=True, help="Build with the default sentence encoder."),
    click.option("--encoder-model", metavar="MODEL", help="With another: a Hugging Face name, or a folder."),
)
reading_options = together(
    click.option("--format", metavar="NAME", help="Such as csv, ris or jats. [default: recognised]"),
    click.option("--encoding", metavar="NAME", help="Of text files, such as cp1252. [default: utf-8]"),
    click.option("--title-field", metavar="NAME", help="The column or field that holds the title."),
    click.option("--abstract-field", metavar="NAME", help="The column or field that holds the abstract."),
    click.option("--id-field", metavar="NAME", help="The column or field that holds the id."),
    click.option("--skip-bad", is_flag=True, help="Count bad records, and go on."),
    click.option("--full-text", is_flag=True, help="Take the body of JATS articles too."),
)
access_options = together(
    click.option("--api-key", metavar="KEY", help="For a URL. Safer in TESA_ES_API_KEY."),
    click.option("--user", metavar="NAME", help="For a URL. Or TESA_ES_USER."),
    click.option("--password", metavar="TEXT", help="For a URL. Safer in TESA_ES_PASSWORD."),
    click.option("--aws-region", metavar="NAME", help="Sign requests for Amazon. Or TESA_ES_AWS_REGION."),
    click.option("--ca-file", metavar="FILE", help="Certificates to trust. Or TESA_ES_CA_FILE."),
    click.option("--ca-fingerprint", metavar="HEX", help="Of the CA to trust. Or TESA_ES_CA_FINGERPRINT."),
    click.option("--timeout", type=float, metavar="SECONDS", help="For each answer. Or TESA_ES_TIMEOUT."),
)
