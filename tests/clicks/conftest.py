import pytest

import tesa

TITLES = {
    "refuse": "Refuse collection calendar",
    "tips": "Household recycling centres",
    "nursery": "Day nursery inspections",
    "trips": "Day trips by coach",
    "diabetes": "Diabetes prevalence by ward",
    "roads": "Road resurfacing programme",
    "lights": "Street lighting faults",
    "parks": "Parks and playgrounds",
    "permits": "Parking permits issued",
    "binding": "Book binding workshops",
}


@pytest.fixture(scope="package")
def records():
    return [
        {"id": id, "title": title, "abstract": f"{title}, published by the council."}
        for id, title in TITLES.items()
    ]


@pytest.fixture(scope="package")
def untaught(records):
    return tesa.build(records, catalog=records, wordnet=False, vocabulary=False)


@pytest.fixture
def log(tmp_path):
    """Writes a table of clicks. Each argument is a number of visitors, their query and the id they open."""

    def write(*groups, name="clicks.csv"):
        rows = [
            f"visitor{group}x{n},{query},{id},{1 if id else ''}\n"
            for group, (visitors, query, id) in enumerate(groups)
            for n in range(visitors)
        ]
        (tmp_path / name).write_text("".join(["session,query,id,position\n", *rows]))
        return tmp_path / name

    return write


@pytest.fixture
def saved(tmp_path):
    def bytes_of(graph):
        graph.save(tmp_path / "saved.tesa")
        return (tmp_path / "saved.tesa").read_bytes()

    return bytes_of
