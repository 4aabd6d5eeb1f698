import pytest


@pytest.fixture
def folder(tmp_path):
    """Writes files, given as a mapping of name to text or bytes, and returns their folder."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write


@pytest.fixture
def rows():
    """Turns the named columns of a table into tuples, with None for what is missing."""

    def as_tuples(table, columns):
        chosen = table[columns.split()].astype(object)
        return list(chosen.where(chosen.notna(), None).itertuples(index=False, name=None))

    return as_tuples
