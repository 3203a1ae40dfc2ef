"""The names and types of request parameters. `tesa.expander.Options` has their defaults and ranges."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


def _split(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


CommaList = Annotated[list[str], BeforeValidator(_split)]


class ExpandRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    q: str
    fields: CommaList | None = None
    exact_fields: CommaList | None = None
    limit: int | None = None
    min_weight: float | None = None
    relations: CommaList | None = None
    operator: str | None = None
    syntax: str | None = None
    strength: str | None = None

    def options(self) -> dict[str, Any]:
        """The options that the request sets."""
        return self.model_dump(exclude={"q"}, exclude_none=True)
