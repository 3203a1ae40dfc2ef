import pytest

from tesa.thesauri.reading import read_thesaurus


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_thesaurus(tmp_path / name, **options)

    return read


@pytest.fixture
def by_name(read):
    """A file's entries under their first names, which also take the place of ids in the links."""

    def by_name(name, content):
        entries = read(name, content).entries
        names = {entry.id: entry.names[0] for entry in entries}
        return {
            entry.names[0]: entry._replace(
                broader={names[id] for id in entry.broader}, related={names[id] for id in entry.related}
            )
            for entry in entries
        }

    return by_name
