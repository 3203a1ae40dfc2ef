from contextlib import ExitStack

import pytest
import solr_cores

import tesa


@pytest.fixture(scope="session")
def expander(graph):
    return tesa.Expander(graph)


@pytest.fixture(scope="module")
def core_of(solr_url):
    with ExitStack() as stack:

        def core_of(field_type, records, **configuration):
            schema = solr_cores.schema_with(field_type)
            core = stack.enter_context(solr_cores.core(solr_url, schema, **configuration))
            core.add(records)
            return core

        yield core_of
