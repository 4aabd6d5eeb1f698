import numpy as np
import scipy.sparse as sp

from booklook.snapshot import Snapshot
from booklook.snapshot_cache import read_snapshot, write_snapshot
from tests.catalogues import FIVE_STARS
from tests.titled import catalogue_with_series

BOOKS = [
    ("1", "Dune (Dune, #1)", "Frank Herbert"),
    ("2", "Dune Messiah (Dune, #2)", "Frank Herbert"),
    ("box", "Dune Boxed Set (Dune, #1-2)", "Frank Herbert"),
    ("drawn", "Dune: The Graphic Novel", "Brian Herbert"),
]


def test_the_cache_keeps_which_books_hold_the_same_text(tmp_path):
    snapshot = Snapshot.from_catalogue(catalogue_with_series([("ann", "1", 5)], books=BOOKS), FIVE_STARS)
    write_snapshot(tmp_path / "cache", snapshot, "stamp")
    cached = read_snapshot(tmp_path / "cache", "stamp", FIVE_STARS).contents
    assert cached.is_box.tolist() == [False, False, True, False]
    assert cached.adaptations[0, 3] == 1
    for name, made in vars(snapshot.contents).items():
        pair = made, getattr(cached, name)
        np.testing.assert_array_equal(*(values.toarray() if sp.issparse(values) else values for values in pair))
