"""Invented inputs that each parser accepts, for the fuzzer to start from."""

import gzip
import io
import json
import sqlite3
from contextlib import closing
from typing import Any

import pandas as pd

from booklook.reading.learner import Learner

RATINGS = 'reader,book,rating,state,at,review\nann,1,5,,2024-01-31,"Sharp, and\nshort"\nbo,2,,wants,31 Jan 2024,\n'
BOOKS = (
    "book;title;author;year;isbn;number;tags\n"
    "1;Ash (Embers, #2);Ann Lee & Bo Ek;1999;0-306-40615-2;2;fire|myth\n2;Elm, Vol. II;Ek, Bo, Jr.;2001;;;trees\n"
)


def _lines(*records: dict[str, Any]) -> str:
    return "".join(f"{json.dumps(record)}\n" for record in records)


def _parquet() -> bytes:
    return pd.read_csv(io.StringIO(RATINGS)).to_parquet(compression=None)


def _statistics() -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            """PRAGMA page_size = 512;
            CREATE TABLE book (id integer PRIMARY KEY, title text, authors text, pages integer);
            CREATE TABLE page_stat_data (id_book, page, start_time, duration, total_pages);
            INSERT INTO book VALUES (1, 'Ash', 'Lee, Ann', 4);"""
        )
        turns = [(page, 1_700_000_000 + 60 * page) for page in range(1, 5)]
        database.executemany("INSERT INTO page_stat_data VALUES (1, ?, ?, 50.5, 4)", turns)
        return database.serialize()


# A folder is a mapping of file names to their content.
GENERIC = [
    {"ratings.csv": RATINGS, "books.csv": BOOKS},
    {"readers.csv": "reader\tage\tlocation\nann\t31\tOslo\n", "friends.csv": "reader,friend\nann,bo\n"},
    {"ratings.csv": "Club\nuser;item;stars;date;title\na;1;4,5;31.01.2024;Ash\nb;1;5;1706659200;Ash\nTotal;;9;;\n"},
]
PACKED: list[bytes] = [_parquet(), gzip.compress(RATINGS.encode(), mtime=0), RATINGS.encode("utf-16")]
KNOWN = [
    {
        "ratings.csv": '"User-ID";"ISBN";"Book-Rating"\n"1";"0306406152";"8"\n"2";"0-306-40615-2";"0"\n',
        "books.csv": '"ISBN";"Book-Title";"Book-Author";"Year-Of-Publication";"Publisher"\n'
        '"0306406152";"Ash &amp; \\"Elm\\"";"Ann Lee";"1999";"CafÃ©"\n"080442957X";"Ash";"ANN LEE";"0";"Oak"\n',
        "users.csv": '"User-ID";"Location";"Age"\n"1";"oslo, n/a, norway";NULL\n',
    },
    {
        "books.csv": "book_id,goodreads_book_id,isbn,authors,original_publication_year,original_title,title\n"
        '1,77,306406152,"Ann Lee, Bo Ek",1999.0,Aske,"Ash (Embers, #2)"\n',
        "ratings.csv": "user_id,book_id,rating\n1,1,5\n",
        "to_read.csv": "user_id,book_id\n2,1\n",
        "tags.csv": "tag_id,tag_name\n3,myth\n4,to-read\n",
        "book_tags.csv": "goodreads_book_id,tag_id,count\n77,3,10\n77,4,90\n",
    },
    {"ratings.dat": "1::1::4.5::978300760\n", "movies.dat": "1::Ash (1999)::Drama|War\n"},
    {"u.data": "1\t1\t4\t881250949\n", "u.item": f"1|Ash (1999)|01-Jan-1999||link{'|0|1' * 9}|0\n"},
    {"amazon.csv": "A0000001,0306406152,4.0,1393545600\n"},
]
_REVIEW = {"reviewerID": "A0000001", "asin": "0306406152", "overall": 4.0, "unixReviewTime": 1393545600}
JSON_LINES = [
    {
        "reviews.json": _lines(_REVIEW | {"reviewText": "Ash &amp; elm<br />"}, _REVIEW | {"reviewerID": "A0000002"}),
        "meta.json": _lines(
            {"asin": "0306406152", "title": "Ash", "brand": "Ann Lee (Author)", "category": ["Books"], "also_buy": []}
        ),
    },
    {
        "review.json": _lines({"user_id": "u", "business_id": "b", "stars": 4, "date": "2014-02-28", "text": "Good"}),
        "business.json": _lines({"business_id": "b", "name": "Ash", "categories": "Tea, Books"}),
    },
    {"ratings.jsonl": _lines({"reader": 1, "book": "b", "rating": 5}, {"reader": 2, "book": "b", "rating": None})},
]
EXPORT = [
    {
        "library.json": '{"format_version": 1, "scale": {"low": 1.0, "top": 5.0}}',
        "ratings.csv": "reader,book,state,rating,at,review\nann,1,loves,5,2024-01-31 10:00:00Z,'=1+1\n",
        "readers.csv": "reader,age,location,source\nann,31,Oslo,generic\n",
        "books.csv": "book,title,year,publisher,description,series,number,source\n1,Ash,1999,,,Embers,2,generic\n",
        "authors.csv": "book,author,position\n1,Ann Lee,0\n",
        "tags.csv": "book,tag\n1,myth\n",
        "editions.csv": "edition,isbn,book\ne1,0306406152,1\n",
        "friends.csv": "reader,friend\nann,bo\n",
    }
]
_ITEM = {"title": "Comets", "tokens": "AAA=", "words": 3}
_LOG = {"book": "1", "verdict": "held", "visits": 2, "seconds": 9.5, "share_read": 1, "interest": 0.9, "last_read": 5}
RECORDS = [
    {
        "library.json": "{}",
        "feeds.jsonl": _lines(
            {
                "address": "https://gazette.example/feed",
                "title": "The Gazette",
                "items": [_ITEM | {"id": "a", "html": "<p>Up</p>", "opening": "Up", "published": 5, "place": 0}],
            }
        ),
        "reading.jsonl": _lines(
            _ITEM | {"kind": "Visit", "reader": "ann", "item": "a", "at": 5, "events": [2, 9], "shift": 1.5},
            _LOG | {"kind": "BookLog", "reader": "ann"},
            {"kind": "ReadingState", "reader": "ann", "recording": True, "learner": Learner().dumps()},
        ),
    }
]

_GOODREADS_ROWS = (
    '7,"Ash (Embers, #2)",Ann Lee,"Lee, Ann",,"=""0306406152""","=""9780306406157""",5,4.1,Oak,Paperback,300,2001,1999,'
    "2020/02/28,2020/01/31,myth,myth (#1),read,Sharp<br/>&amp; short,,,1,0\n"
    "8,Elm,Bo Ek,,,,,0,3.9,,,,,,,2020/01/31,dnf,,paused,,,,0,0\n"
)
PERSONAL = [
    "Book Id,Title,Author,Author l-f,Additional Authors,ISBN,ISBN13,My Rating,Average Rating,Publisher,Binding,"
    "Number of Pages,Year Published,Original Publication Year,Date Read,Date Added,Bookshelves,"
    "Bookshelves with positions,Exclusive Shelf,My Review,Spoiler,Private Notes,Read Count,Owned Copies\n"
    + _GOODREADS_ROWS,
    _GOODREADS_ROWS,
    "Title,Authors,ISBN/UID,Read Status,Date Added,Last Date Read,Star Rating,Review,Tags\n"
    'Ash,"Ann Lee, Bo Ek",9780306406157,read,2021/03/15,2021/04/01,3.75,<div>Sharp</div>,myth\n'
    "Elm,Bo Ek,,to-read,2021/03/15,,,,\n",
    "Book Id\tTitle\tPrimary Author\tISBN\tISBNs\tRating\tDate Read\tDate Started\tEntry Date\t"
    "Collections\tTags\tReview\n"
    "1\tAsh\tLee, Ann\t[0306406152]\t0306406152, 9780306406157\t4.5\t[2020-02-28]\t\t[2020-01-31]\t"
    'Your library\tmyth\tA 12" read\n'
    "2\tElm\tEk, Bo\t\t\t\t\t\t[2020-01-31]\tWishlist\t\t\n",
    "title,author_text,goodreads_key,isbn_10,isbn_13,rating,finish_date,start_date,shelf_date,shelf,review_content\n"
    "Ash,Ann Lee,7,0306406152,,4.5,2020-02-28,2020-02-01,2020-01-31,read,<p>Sharp</p>\nElm,Bo Ek,,,,,,,,to-read,\n",
]
QUESTIONS = ["reader,book\nann,1\nNA,007\n", "Our club\nage;user\n31;ann\n", "ann\nbo\n"]
VISITS = ["user_id,user_like,TimeOnPage,ClickOnWindow,serverTimeVisit\n1,5,6109,2,2004-05-01 10:00:00\n2,-1,80,0,\n"]
STATISTICS = [_statistics()]

# A title and an author to a line.
TITLES = [
    "Ash (Embers, #2.5)\tAnn Lee\nThe Ash: A Novel\tLee, Ann, Jr.\nAsh, Vol. 8: Wolves\tA. Lee & Bo Ek\n"
    "The Embers Trilogy (Embers, #1-3)\tSir Bo Ek\nAsh; or, The Second Part (Book Two)\tAnonymous\nBront? Ash\tBrontë"
]
DATES = ["2024-01-31T10:00:00+02:00\n31 Jan 2024\n31/01/24 10:00 PM\n1706659200\nn/a", "45322.5", "20240131", "1999"]
VALUES = ["0-306-40615-2", "ISBN-13: 978-0-306-40615-7", "306406152.0", "0,5 - 4"]

MARKUP = ['<p>Up <a href="/sky?a=1&amp;b">there</a><script>x()</script></p><ol start="2"><li><img src="x">Comets</ol>']
FEEDS = [
    '<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel><title>The Gazette</title>'
    "<link>https://gazette.example/</link><item><title>Comets &#55357;&#56832;</title><guid>1</guid><link>/1</link>"
    f"<pubDate>Wed, 31 Jan 2024 10:00:00 GMT</pubDate><description><![CDATA[{MARKUP[0]}]]></description></item>"
    "</channel></rss>",
    '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://gazette.example/"><title>The Gazette</title>'
    '<entry><id>1</id><link href="1"/><updated>2024-01-31T10:00:00Z</updated><content type="text">Up\n\nthere</content>'
    "</entry></feed>",
    '<opml version="2.0"><body><outline text="Sky"><outline xmlUrl="https://gazette.example/?a=1&b=2"/></outline></opml>',
]
