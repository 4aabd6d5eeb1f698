"""Time `booklook import` beside a plain row-by-row importer: python benchmarks/importing.py FOLDER [MODEL]

FOLDER is loaded into a new library, and MODEL (the hybrid by default) is trained. The export has 5,000 rows, of which
36% are the library's books, as in a real one. BookLook is timed as a whole command, from starting Python to printing
the list. The plain importer only matches and writes.
"""

import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scratch import temporary_library, timed

from booklook import loading, readers, training
from booklook.library import Library
from booklook_loaders.catalogue import GOODREADS, Catalogue
from booklook_loaders.load import load as read_files

ROWS = 5000
SHARE_KNOWN = 0.36
READER = "benchmark"
FIND, SHELVE = (Path(__file__).with_name("plain").joinpath(f"{n}.cypher").read_text() for n in ("find_book", "shelve"))


def invent_export(catalogue: Catalogue) -> pd.DataFrame:
    """Half of the known books are other editions, with no ISBN. The unknown ones are by the library's authors."""
    random = np.random.default_rng(0)
    first_authors = catalogue.authors[catalogue.authors["position"] == 0]
    isbns = catalogue.editions.dropna().drop_duplicates("book")
    books = catalogue.books.dropna(subset="title").merge(first_authors).merge(isbns, how="left")
    rows = books.sample(ROWS, replace=len(books) < ROWS, random_state=0, ignore_index=True)
    known = rows.index < ROWS * SHARE_KNOWN
    words = books["title"].str.findall("[A-Z][a-z]{3,}").explode().dropna().unique()
    invented = [" ".join(three) for three in random.choice(words, (ROWS, 3))]
    to_read = random.random(ROWS) < 0.5
    return pd.DataFrame(
        {
            "Book Id": 90_000_000 + rows.index,
            "Title": rows["title"].where(known, invented),
            "Author": rows["author"],
            "ISBN": '="' + rows["isbn"].where(known & (rows.index % 2 == 0)).fillna("") + '"',
            "My Rating": np.where(to_read, 0, random.integers(1, 6, ROWS)),
            "Date Added": "2024/01/31",
            "Exclusive Shelf": np.where(to_read, "to-read", "read"),
            "My Review": np.where(random.random(ROWS) < 0.1, "Worth the time. " * 30, ""),
            "Answer": rows["book"].where(known),
        }
    )


def import_plainly(library: Library, export: Path) -> None:
    with export.open(newline="", encoding="utf-8") as file, library.graph.driver.session() as session:
        for row in csv.DictReader(file):
            book = {"title": row["Title"], "author": row["Author"]}
            edition, rating = GOODREADS + row["Book Id"], int(row["My Rating"])
            found = session.run(FIND, book, edition=edition, isbn=row["ISBN"].strip('="')).single()
            kind = "LOVES" if rating > 3 else "HATES" if rating else "WANTS"
            session.run(
                SHELVE, book, reader=READER, book=found[0] if found else edition, type=kind, rating=rating or None
            )


def main(folder: Path, model: str = "hybrid") -> None:
    catalogue, _ = read_files(folder)
    rows = invent_export(catalogue)
    with temporary_library() as library:
        export, report = library.home / "export.csv", library.home / "report.csv"
        rows.drop(columns="Answer").to_csv(export, index=False)

        def time_import(*options: object) -> float:
            return library.run("import", export, "--reader", READER, *options, stdout=subprocess.DEVNULL)[0]

        loading.load(library, catalogue, str(folder))
        training.train(library, model, {})
        show("BookLook, as a new server's first work", time_import("--report", report))
        show("BookLook, with nothing changed", time_import())
        readers.forget(library, READER)  # and the new books with them
        show("BookLook, afresh on a warm server", time_import())
        readers.forget(library, READER)
        show("Row by row, afresh on a warm server", timed(lambda: import_plainly(library, export))[0])
        found = pd.read_csv(report, dtype={"book": "str"})
    right = found["book"] == rows["Answer"]
    print(f"{ROWS:,} rows against {len(catalogue.books):,} books: {right.sum():,} of {rows['Answer'].count():,} found,")
    print(f"and {(found['matched'] & ~right).sum():,} matched to another book.")


def show(name: str, seconds: float) -> None:
    print(f"{name:<40}{seconds:6.1f} s", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *sys.argv[2:])
