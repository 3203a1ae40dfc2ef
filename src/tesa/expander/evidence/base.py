"""What every kind of evidence gives."""

from collections.abc import Callable
from typing import NamedTuple

from tesa.expander.query_model import QueryModel
from tesa.storage import Array


class Evidence(NamedTuple):
    """A node may come several times. Its values are summed."""

    nodes: Array
    values: Array


Source = Callable[[QueryModel], Evidence]
