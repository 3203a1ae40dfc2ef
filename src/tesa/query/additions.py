"""What goes beside a query, which itself stays as it is."""

from typing import NamedTuple

from tesa.query.tree import Bool, Query


class Additions(NamedTuple):
    finding: tuple[Query, ...] = ()
    """Each matches only records that have an added term, and whatever else the query requires."""
    ranking: tuple[Query, ...] = ()
    """These raise the scores of records that were found, and find none."""

    def beside(self, query: Query) -> Query:
        """The query with these additions. Each of its hits stays, with at least its score."""
        found = Bool(should=(query, *self.finding)) if self.finding else query
        return Bool((found,), self.ranking) if self.ranking else found
