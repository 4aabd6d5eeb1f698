import hashlib
from dataclasses import replace

import pytest

from booklook import fetching
from booklook.errors import BookLookError
from tests.graph.contents import contents, shelves
from tests.loopback import serve

FILES = {
    "books.csv": b"book_id,goodreads_book_id,title,authors,original_publication_year\n"
    + b"".join(b"%d,%d,Book %d,Ann Lee,2001\n" % (book, book + 70, book) for book in range(1, 7)),
    "tags.csv": b"tag_id,tag_name\n1,fantasy\n",
    "book_tags.csv": b"goodreads_book_id,tag_id,count\n71,1,9\n",
    "to_read.csv": b"user_id,book_id\n1,6\n",
    "ratings.csv": b"user_id,book_id,rating\n"
    + b"".join(
        b"%d,%d,%d\n" % (reader, book, 1 + (reader + book) % 5) for reader in range(1, 5) for book in range(1, 6)
    ),
}


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Stands in for the data set's host, with files of its own."""
    blob_ids = {name: hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest() for name, data in FILES.items()}
    with serve(FILES) as server:
        local = replace(fetching.DATA_SETS["goodbooks"], url=server.url, blob_ids=blob_ids)
        monkeypatch.setitem(fetching.DATA_SETS, "goodbooks", local)
        monkeypatch.setattr(fetching, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.delenv("BOOKLOOK_DATA_URL", raising=False)
        yield server


def test_fetch_credits_loads_and_trains_and_can_be_repeated(library, booklook, host):
    assert "CC BY-SA 4.0" in booklook("fetch", "goodbooks")
    assert ("1", "6", "WANTS", None) in shelves(library)
    assert library.trained_models() == ["hybrid"]
    before = contents(library)
    booklook("fetch", "goodbooks")
    assert (contents(library), host.requests) == (before, list(FILES))


@pytest.mark.parametrize("body", [FILES["ratings.csv"][:30], FILES["ratings.csv"].upper()], ids=["cut", "corrupt"])
def test_a_bad_download_is_not_kept_and_the_next_continues(host, tmp_path, body):
    host.bodies["ratings.csv"] = body
    with pytest.raises(BookLookError, match=r"ratings\.csv.*--from"):
        fetching.download("goodbooks")
    kept = {file.name for file in tmp_path.rglob("*") if file.is_file() and file.stat().st_size}
    assert kept == FILES.keys() - {"ratings.csv"}

    host.requests, host.bodies = [], FILES
    assert (fetching.download("goodbooks") / "ratings.csv").read_bytes() == FILES["ratings.csv"]
    assert host.requests == ["ratings.csv"]


def test_a_folder_of_the_same_files_is_checked_too(host, tmp_path):
    for name, data in (FILES | {"tags.csv": b"other"}).items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(BookLookError, match=r"tags\.csv that arrived is not the published one"):
        fetching.download("goodbooks", str(tmp_path))
    (tmp_path / "tags.csv").write_bytes(FILES["tags.csv"])
    fetching.download("goodbooks", str(tmp_path))
    assert host.requests == []
