from pathlib import Path

import pandas as pd
import pytest

SHARED = Path(__file__).parents[3] / "shared"


@pytest.mark.skipif(not (SHARED / "exports").is_dir(), reason="needs goodbooks and the sample exports")
def test_the_sample_exports(library, booklook, tmp_path):
    booklook("load", SHARED / "data/goodbooks/books.csv.gz")
    for file in (SHARED / "exports").glob("*sv"):
        if file.name != "expected.csv":
            (tmp_path / file.name).symlink_to(file)
    (tmp_path / "out").mkdir()
    booklook("import", tmp_path, "--report", tmp_path / "out/rows.csv")
    expected, rows = (
        pd.read_csv(file, dtype={"book": "str"}).set_index(["file", "row"]).sort_index()
        for file in (SHARED / "exports/expected.csv", tmp_path / "out/rows.csv")
    )
    rows["book"] = rows["book"].where(rows["matched"])
    pd.testing.assert_frame_equal(rows[["book", "shelf", "rating"]], expected[["book", "shelf", "rating"]])
