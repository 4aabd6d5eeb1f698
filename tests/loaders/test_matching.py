import pandas as pd
import pytest

from booklook_loaders import isbn
from booklook_loaders.authors import split_names, unify_spellings
from booklook_loaders.works import work_keys


def keys(*books):
    """Keys for books given as a title, or as a title, an author and a number."""
    books = [(book, "Ann Lee", None) if isinstance(book, str) else book for book in books]
    frame = pd.DataFrame(books, columns=["title", "author", "number"], index=[7] * len(books))
    return work_keys(frame["title"], frame["author"], frame["number"])


@pytest.mark.parametrize(
    "books",
    [
        ("Emma", "Emma (Penguin Classics)", "EMMA: A Novel", "Emma (2nd Edition)", "Emma (Book Club (Paperback))"),
        ("The Café & Bar", "Cafe and Bar, The"),
        ("Ash (Embers, #2)", "Ash (The Embers Saga, Book Two)", "Ash, Vol. II", ("Ash", "Ann Lee", 2)),
        ("Ash", "Ash (Embers, #1)"),
        (("Ash", "J.K. Lee", None), ("Ash", "Lee, J. K.", None), ("Ash", "J. K. LEE; Bo Ek", None)),
    ],
)
def test_editions_share_a_key(books):
    assert keys(*books).notna().all()
    assert keys(*books).nunique() == 1


@pytest.mark.parametrize(
    "books",
    [
        (
            "Ash, Vol. 1",
            "Ash, Vol. 2",
            "Ash 3",
            "Ash IV",
            "Ash (Part Five)",
            "Ash (6)",
            "Ash (VII)",
            "Ash (8th Volume)",
        ),
        ("Ash (Book Twenty-One)", "Ash (Book Twenty-Two)", "Ash (Volume B)", "Ash (Book the Third)", "Ash"),
        ("Ash (Embers, #1)", "Ash (Embers, #1.5)", "Ash (Embers, #15)", "Ash (Embers, #1-3)"),
        ("Ash, Part 1 (Embers, #2)", "Ash, Part 2 (Embers, #1)"),
        ("Saga (The Search, #1)", "Saga (The Rift, #1)"),
        (("Ash", "Ann Lee", 1), ("Ash", "Ann Lee", 2), ("Ash", "Bo Ek", 1)),
        ("Ash", "Ash: The Return", "Ash (Study Guide)"),
        ("Learn C", "Learn C++", "Learn C#"),
        ("Война", "Мир", "かき", "かぎ"),
    ],
)
def test_different_books_do_not(books):
    assert keys(*books).nunique() == len(books)


def test_no_key_where_it_would_be_unsafe():
    unsafe = keys((None, "Ann Lee", 1), ("Ash", None, None), ("Ash", "Anonymous", None), "Selected Poems", "?")
    assert unsafe.isna().all()
    assert keys().empty


@pytest.mark.parametrize(
    "names",
    [
        ["Tolkien, J.R.R."],
        ["Le Guin, Ursula K."],
        ["Austen, Mary Jane"],
        ["Martin Luther King, Jr."],
        ["Stan and Jan Lee"],
        ["Ann Lee", "Bo Ek"],
        ["Ann Lee, Jr.", "Bo Ek"],
        ["Homer", "Ann Lee", "Bo Ek"],
    ],
)
def test_authors_split_only_where_it_is_plain(names):
    assert split_names(", ".join(names)) == names
    assert split_names("; ".join(names)) == names


def test_one_spelling_for_each_author():
    names = pd.Series(["J. K. LEE", "J. K. LEE", "J.K. Lee", "j k lee", "Jo Lee"])
    assert unify_spellings(names).tolist() == ["J.K. Lee"] * 4 + ["Jo Lee"]


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ("0-8044-2957-x", ["080442957X", "9780804429573"]),
        ("ISBN-13: 978-0-306-40615-7", ["9780306406157", "0306406152"]),
        ("9791090636071", ["9791090636071"]),
        ("0306406153", ["0306406153"]),
        ("1984", []),
        ("Emma", []),
    ],
)
def test_isbn_spellings(typed, forms):
    assert isbn.spellings(typed) == forms
