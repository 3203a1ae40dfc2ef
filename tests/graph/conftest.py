import pytest


@pytest.fixture(scope="session")
def network(graph):
    return graph.to_networkx()


@pytest.fixture
def saved(tmp_path):
    def saved(graph):
        graph.save(tmp_path / "saved.tesa")
        return (tmp_path / "saved.tesa").read_bytes()

    return saved
