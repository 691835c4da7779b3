import pytest

from tagstudio.formats import ReadOptions, read_document


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Save text under a name and return its records, checking that they give it back."""
    folder = tmp_path_factory.mktemp("formats")

    def records(name, text, **options):
        (folder / name).write_bytes(text.encode())
        found = list(read_document(folder / name, ReadOptions(**options)).records)
        assert "".join(r.before + r.source + r.after for r in found) == text.removeprefix("\ufeff")
        assert all((r.sentence is None) != (r.problem is None) for r in found)
        return found

    return records


@pytest.fixture(scope="session")
def sample(inputs):
    """Return the records of one of the awkward files."""
    return lambda name, **options: list(
        read_document(inputs / name, ReadOptions(**options)).records
    )
