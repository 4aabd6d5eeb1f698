import pandas as pd
import pytest

from booklook_loaders.catalogue import table
from booklook_loaders.described import describe_works
from booklook_loaders.finder import Finder
from booklook_loaders.spelling import restore_letters

KNOWN = {
    "ash": ("The Colour of Ash (Embers, #2)", "J.R.R. Lee; Tom Tran"),
    "embers": ("Embers (Embers, #1)", "J.R.R. Lee"),
    "set": ("The Long Fire (Embers, #1-3)", "J.R.R. Lee"),
    "cod": ("Cod: How a Fish Changed the World", "Ursula K. Le Guin"),
    "comic": ("Elm: The Graphic Novel", "Jo Nesbø"),
    "oak1": ("Oak, Vol. 1: Acorns (Oak, #1)", "Kubo Tite"),
    "oak2": ("Oak, Vol. 2: Leaves (Oak, #2)", "Kubo Tite"),
    "outsider": ("The Outsider", "Fyodor Dostoyevsky", "L'Étranger"),
    "yews": ("The Yew and Other Stories", "Ann Lee", "The Yew"),
    "henry": ("Henry II", "Ann Lee"),
    "issue": ("Oak #1", "Kubo Tite"),
    "whale": ("Old-Tom or, The Whale", "Leo Tolstoy"),
    "days": ("The Adventures of Eighty Centres", "Ann Lee"),
    "date": ("12/25/63", "Ann Lee"),
    "tide": ("The Night-Time Tide (Sam Sleuth, #1)", "Ann Lee", "Sam Sleuth: The Night-Time Tide"),
    "ebb": ("The Ebb: A Sam Sleuth Novella (Sam Sleuth, #1.5)", "Ann Lee"),
    "founders": ("Founders: The Bold Generation", "Ann Lee"),
    "epic": ("The Epic of Ur", "Anonymous; Tom Tran"),
}
# A title, its authors, the book that its ISBN names, and the right answer.
WANTED = [
    ("Color of Ash, The", "Lee, J. R. R.", None, "ash"),
    ("The Colour of Ash: 10th Anniversary Edition (The Embers Trilogy, Book 2)", "JRR Lee", None, "ash"),
    ("Embers: The Colour of Ash", "Tom Tran; J.R.R. Lee", None, "ash"),
    ("<b>Embers</b>: A Novel", "Sir J. Lee", None, "embers"),
    ("The Long Fire", "J.R.R. Lee", None, "set"),
    ("Cod", "Ursula LeGuin", None, "cod"),
    ("Oak, Volume Two", "Tite Kubo", None, "oak2"),
    ("L'etranger (Folio)", "Fyodor Dostoevsky", None, "outsider"),
    ("Elm: The Graphic Novel", "Jo Nesbo", None, "comic"),
    ("Askens farge", "J.R.R. Lee", "ash", "ash"),
    ("灰の色", "リー", "ash", "ash"),
    ("Embers", "J.R.R. Lee", "ash", "embers"),
    ("The Colour of Ash: Being the Second Part of Embers", "J.R.R. Lee", None, "ash"),
    ("Cod: The Fish That Changed Our World", "Ursula K. Le Guin", None, "cod"),
    ("Oak, Vol. 1: Seeds (Oak, #1)", "Kubo Tite", None, "oak1"),
    ("Oak #1", "Kubo Tite", None, "issue"),
    ("Old Tom", "Tolstoi, Lev", None, "whale"),
    ("80 Centers", "Ann Lee", None, "days"),
    ("12/25/1963", "Ann Lee", None, "date"),
    ("Sam Sleuth and the Nighttime Tide", "Ann Lee", None, "tide"),
    ("Sam Sleuth", "Ann Lee", None, "tide"),
    ("The Ebb", "Ann Lee", None, "ebb"),
    ("Founders", "Ann Lee", None, "founders"),
    ("Epic of Ur", "Anonymous", None, "epic"),
    ("Ur", "Tom Tran", "epic", "epic"),
    ("The Epic of Ur: Tablet Five", "Anonymous", None, None),
    ("Oak #2", "Kubo Tite", None, None),
    ("Oak: Book Two", "Kubo Tite", None, None),
    ("Oak: Black Edition, Vol. 2", "Kubo Tite", None, None),
    ("The Night-Time Tide: Clara's Story", "Ann Lee", None, None),
    ("Bo Peep and the Night-Time Tide", "Ann Lee", None, None),
    ("The Outsider: A Play in Two Acts", "Fyodor Dostoyevsky", None, None),
    ("The History of The Outsider", "Fyodor Dostoyevsky", None, None),
    ("The Outsider: Lesson Plans", "Fyodor Dostoyevsky", None, None),
    ("The Colour of Ash", "Kim Lee", None, None),
    ("The Colour of Ash", "Bo Ek; Tom Tran", None, None),
    ("The Colour of Ash: A Study Guide", "J.R.R. Lee", "ash", None),
    ("The Colour of Ash: The 2nd Epilogue", "J.R.R. Lee", None, None),
    ("The Colour of Ash, Part 1 (Embers, #2)", "J.R.R. Lee", None, None),
    ("The Colour of Ash (Graphic Novel)", "J.R.R. Lee", None, None),
    ("Embers: The Return", "J.R.R. Lee", None, None),
    ("Embers (Embers, #1-3)", "J.R.R. Lee", "embers", None),
    ("Smoke (Embers, #3)", "J.R.R. Lee", "ash", None),
    ("Cod: Fifty Recipes for the Home", "Ursula K. Le Guin", None, None),
    ("Elm", "Jo Nesbø", None, None),
    ("Oak, Vol. 3", "Kubo Tite", "oak2", None),
    ("Oak: Side Stories, Vol. 1", "Kubo Tite", None, None),
    ("The Yew", "Ann Lee", None, None),
    ("Henry III", "Ann Lee", None, None),
    ("Tax Law", "Bo Ek", "cod", None),
]


def works(books):
    """Each book is an id, an identifier, a title, its authors and perhaps an original title."""
    columns = ["book", "identifier", "title", "authors", "original_title"]
    rows = pd.DataFrame([dict(zip(columns, book, strict=False)) for book in books])
    identifiers = [(identifier,) for identifier in rows["identifier"]]
    return describe_works(table("books", rows).assign(authors=rows["authors"].str.split("; "), identifiers=identifiers))


@pytest.fixture(scope="module")
def found():
    finder = Finder(works((book, book, *about) for book, about in KNOWN.items()))
    return [finder.find(work) for work in works(("", isbn, title, authors) for title, authors, isbn, _ in WANTED)]


@pytest.mark.parametrize("row", range(len(WANTED)), ids=[title for title, *_ in WANTED])
def test_finds_the_book_or_none(found, row):
    assert (found[row] and found[row].id) == WANTED[row][-1]


@pytest.mark.parametrize(
    ("first", "second"), [("Ash", "Ash: Nick Returns"), ("Air (The Rift, #1)", "Air (The Rift, #2)")]
)
def test_readers_own_books_merge_only_when_it_is_plain(first, second):
    known, wanted = works([("1", "1", first, "Ann Lee"), ("2", "2", second, "Ann Lee")])
    assert Finder([known], wary=True).find(wanted) is None


def test_a_word_with_many_lost_letters_is_left_alone():
    """Trying each way in which it could fit would take years."""
    garbled = "é?" * 60 + "x"
    assert restore_letters(f"Bront? {garbled}", "Brontë " + "é" * 200) == f"Brontë {garbled}"
