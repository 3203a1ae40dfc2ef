"""Flags that several commands share."""

from typing import Any

import click


def comma_list(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str] | None:
    """The items of a flag that may be repeated or hold commas, or None where it was not given."""
    if not values:
        return None
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Leave out the flags that were not passed, so that the API's defaults apply."""
    return {name: value for name, value in options.items() if value is not None}


graph_option = click.option(
    "-g", "--graph", "graph_file", required=True, metavar="GRAPH", help="A file made by `tesa build`."
)
rules_option = click.option("--rules", metavar="FILE", help="Links to add, reweight or block.")
settings_option = click.option("--settings", metavar="FILE", help="What `tesa eval search --tune` saved.")
live_option = click.option("--index", metavar="TARGET", help="Expand live, with this index of the corpus.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
min_weight_option = click.option("--min-weight", type=float, help="Leave out terms that weigh less (0 to 1).")
relations_option = click.option(
    "--relations",
    multiple=True,
    callback=comma_list,
    metavar="LIST",
    help="Keep only these: synonym, narrower, broader, related.",
)
