"""The files that the manual's examples name, and a small library in which their readers and books exist."""

import numpy as np
import pandas as pd

from booklook.invented import invent
from booklook.reading.feeds import subscriptions
from booklook.reading.feeds.visits import give_feedback
from tests.graph.contents import ask
from tests.importing.exports import goodreads, goodreads_row
from tests.reading import koreader
from tests.reading.publisher import entry, opml, rss

OTHERS = ["bo", "cy"]  # they come with the library, and ann with her export
BOOKS = {
    "Emma": "Jane Austen",
    "Pride and Prejudice": "Jane Austen",
    "Middlemarch": "George Eliot",
    "Rebecca": "Daphne du Maurier",
    "Dune": "Frank Herbert",
    "Dune Messiah": "Frank Herbert",
    "Solaris": "Stanisław Lem",
}
STARS = {"Emma": 5, "Dune": 2}  # what all three think; they have read no other of BOOKS
PILE = ["Pride and Prejudice", "Solaris"]
REVIEWS = {"loves": "warm witty and wise", "hates": "slow flat and dull"}
FEED = rss(entry("On Emma", "A matchmaker errs."), entry("On Dune", "Sand, and more sand."))
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>1</id><title>Chapter one</title></entry></feed>'


def write_library(folder):
    """An invented library, whose most famous books and first readers take the examples' names."""
    invention = invent(readers=50, books=60)
    books = invention.books.assign(tags=invention.books["genre"])
    famous = books["fame"][books["series"].isna()].nlargest(len(BOOKS)).index
    books.loc[famous, ["title", "author"]] = list(BOOKS.items())
    names = dict(zip(invention.tastes.index, OTHERS, strict=False))

    ratings = invention.catalogue.ratings[["reader", "book", "state", "rating"]].astype({"reader": str, "book": str})
    ratings = ratings.replace({"reader": names})
    ratings = ratings[~(ratings["reader"].isin(OTHERS) & ratings["book"].isin(famous))]
    ids = dict(zip(BOOKS, famous, strict=True))
    own = [{"reader": reader, "book": ids[title], "rating": STARS[title]} for reader in OTHERS for title in STARS]
    ratings = pd.concat([ratings, pd.DataFrame(own)], ignore_index=True)
    ratings["at"] = np.random.default_rng(0).permutation(pd.date_range("2019", periods=len(ratings), freq="h"))
    ratings["review"] = ratings["state"].map(REVIEWS)

    ratings.to_csv(folder / "ratings.csv", index=False)
    books[["title", "author", "year", "series", "number", "tags"]].to_csv(folder / "books.csv")
    invention.catalogue.friends.astype(str).replace(names).to_csv(folder / "friends.csv", index=False)


def write_files(folder, library_folder, feed_address):
    ratings = pd.read_csv(library_folder / "ratings.csv")
    export = goodreads(
        *(goodreads_row(title, BOOKS[title], stars) for title, stars in STARS.items()),
        *(goodreads_row(title, BOOKS[title], shelf="to-read") for title in PILE),
    )
    films = ratings.dropna(subset="rating")[["reader", "book", "rating"]].eval("rating = 2 * rating")
    members = "\n".join(["reader", "ann", *OTHERS])
    texts = {
        "ratings.csv": ratings.to_csv(index=False),
        "films.csv": films.to_csv(index=False),
        "pairs.csv": ratings[["reader", "book"]][:3].to_csv(index=False),
        "readers.csv": members,
        "club.csv": members,
        "shortlist.txt": "Middlemarch\nRebecca\nSolaris",
        "goodreads_library_export.csv": export,
        "members/di.csv": export,
        "subscriptions.opml": opml(f"{feed_address}?listed").decode(),
        "serial.atom": ATOM,
    }
    (folder / "members").mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    koreader.write(folder / "statistics.sqlite3", [("Rebecca", BOOKS["Rebecca"], koreader.turns(range(1, 101), 0))])
    _visits().to_csv(folder / "yow.csv.gz", index=False)


def give_some_feedback(library, feed_address):
    subscriptions.add(library.graph, feed_address)
    for place, [item] in enumerate(ask(library, "MATCH (item:Item) RETURN item.id")):
        give_feedback(library.graph, "bo", item, place == 0)


def _visits():
    random = np.random.default_rng(0)
    liked = random.random(60) < 0.5
    seconds = random.lognormal(3 + liked).round()
    return pd.DataFrame({"user_id": np.arange(60) % 3, "user_like": 3 + liked, "TimeOnPage": 1000 * seconds})
