"""Small exports, spelled out in a test."""

import csv
import io

GOODREADS = (
    "Book Id,Title,Author,Author l-f,Additional Authors,ISBN,ISBN13,My Rating,Average Rating,Publisher,Binding,"
    "Number of Pages,Year Published,Original Publication Year,Date Read,Date Added,Bookshelves,"
    "Bookshelves with positions,Exclusive Shelf,My Review,Spoiler,Private Notes,Read Count,Owned Copies"
)
STORYGRAPH = "Title,Authors,ISBN/UID,Read Status,Date Added,Last Date Read,Star Rating,Review,Tags"
SECRET = "under the floorboards"


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def goodreads_row(title, author="Ann Lee", rating=0, shelf="read", **cells):
    """Further cells are named as in `Date_Read`."""
    row = {"Title": title, "Author": author, "My Rating": rating, "Exclusive Shelf": shelf, "Average Rating": 4.1}
    row |= {"Date Added": "2020/01/31", "Private Notes": SECRET, "Read Count": 1}
    row |= {name.replace("_", " "): cell for name, cell in cells.items()}
    return [row.get(column, "") for column in GOODREADS.split(",")]


def goodreads(*rows):
    return as_text([GOODREADS.split(","), *rows])


def storygraph(*books):
    """Each book is a title, its authors, a status and stars."""
    rows = [[title, authors, "", status, "2021/03/15", "", stars, "", ""] for title, authors, status, stars in books]
    return as_text([STORYGRAPH.split(","), *rows])
