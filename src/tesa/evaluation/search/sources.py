"""Which of the three kinds of test was asked for, and its collection."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tesa.catalog.recovering import recover
from tesa.corpus import Document
from tesa.errors import OptionError
from tesa.evaluation.search.collection import Collection, judged_collection, read_collection
from tesa.evaluation.search.records import read_records
from tesa.evaluation.search.tags import tagged_collection
from tesa.index.elastic.address import is_url, shown
from tesa.index.embedded import is_index
from tesa.index.protocol import Access
from tesa.index.targets import open_index
from tesa.progress import Progress, silent
from tesa.storage import StrPath


class Sources(NamedTuple):
    """Each is an argument or a flag of `tesa eval search`."""

    folder: StrPath | None = None
    split: str | None = None
    catalog: Sequence[str] = ()
    judgements: str | None = None
    queries: str | None = None
    min_rating: float | None = None
    tags: bool = False
    title_field: str | None = None
    abstract_field: str | None = None
    id_field: str | None = None

    def collection(self, access: Access, progress: Progress) -> Collection:
        if self.folder is not None:
            self._refuse(self._fields[2:], "cannot be combined with a FOLDER, which has all that is needed")
            return read_collection(self.folder, self.split, progress)
        if not self.catalog or not (self.tags or self.judgements):
            raise OptionError("folder", "give one, or --catalog with --judgements FILE or with --tags")
        self._refuse(["split"], "applies only to a FOLDER")
        if self.tags:
            self._refuse(["judgements", "queries", "min_rating"], "cannot be combined with --tags")
        name = ", ".join(shown(source) if is_url(source) else Path(source).name for source in self.catalog)
        documents, notes = self._documents(access, progress)
        if self.judgements is None:
            found = tagged_collection(name, documents)
        else:
            queries = Path(self.queries) if self.queries else None
            found = judged_collection(name, documents, Path(self.judgements), queries, self.min_rating)
        return found._replace(notes=notes + found.notes)

    def _refuse(self, options: Sequence[str], problem: str) -> None:
        for option in options:
            if getattr(self, option):
                raise OptionError(option, problem)

    def _documents(self, access: Access, progress: Progress) -> tuple[list[Document], tuple[str, ...]]:
        title, abstract = self.title_field, self.abstract_field
        if any(is_url(source) or is_index(source) for source in self.catalog):
            from tesa.index.elastic.foreign import ForeignIndex

            if len(self.catalog) > 1:
                raise OptionError("catalog", "an index must be the only source")
            self._refuse(["id_field"], "applies only to files")
            index = open_index(self.catalog[0], title_field=title, abstract_field=abstract, **access)
            if isinstance(index, ForeignIndex):
                return read_records(index.records(progress), silent)
            self._refuse(["tags"], "needs the catalogue's files: an index of tesa's mixes tags with titles")
            return list(recover(index.analyzed(progress))), ()
        return read_records(
            self.catalog, progress, title_field=title, abstract_field=abstract, id_field=self.id_field
        )
