import pytest

from tagstudio.dag import from_graph
from tagstudio.formats.penman import parse_graph


@pytest.fixture(scope="session")
def dag():
    """Turns PENMAN text into a DAG."""
    return lambda text: from_graph(parse_graph(text))
