import random
from dataclasses import replace

import pytest

from booklook.lists.filters import Filters
from booklook.lists.groups import Group
from booklook.lists.ranker import Ranker
from booklook.models.popular import Popular, PopularSettings
from booklook.snapshot import Snapshot
from booklook_loaders.catalogue import PERSONAL
from tests.catalogues import FIVE_STARS
from tests.titled import catalogue_with_series


def list_for(own_shelf, books, top, **options):
    """The list of a reader with this shelf, where each of `books` is less loved than the one before."""
    loves = [(f"fan{n}", book, 5) for place, (book, *_) in enumerate(books) for n in range(len(books) - place)]
    ratings = [*loves, ("me", "own", 1), *(("me", book, mark) for book, mark in own_shelf.items())]
    snapshot = Snapshot.from_catalogue(catalogue_with_series(ratings, books=books), FIVE_STARS)
    picks = Ranker(Popular(PopularSettings()).fit(snapshot), **options).rank(snapshot.queries(["me"]), top)
    return snapshot.books["book"][picks["book"]].tolist()


@pytest.mark.parametrize("mark", [1, "read", "reading", "wants", "dismissed", "abandoned"])
def test_a_shelved_book_is_not_offered_in_any_edition(mark):
    books = [("a", "Emma (Penguin Classics)", "Jane Austen"), ("b", "Emma", "Jane Austen"), ("c", "Emma", "Kaoru Mori")]
    assert list_for({"b": mark}, books, 3) == ["c"]


def test_a_list_holds_one_edition_of_a_work():
    books = [("a", "Dune", "Frank Herbert"), ("b", "DUNE", "Herbert, Frank"), ("c", None, None), ("d", None, None)]
    assert list_for({}, books, 3) == ["a", "c", "d"]


def test_variety_reaches_past_a_prolific_author():
    books = [*((f"k{n:02}", f"Tale {n}", "Busy Writer") for n in range(40)), ("z", "Quiet", "Slow Writer")]
    assert list_for({}, books, 3) == ["k00", "k01", "z"]
    assert list_for({}, books, 3, variety=False) == ["k00", "k01", "k02"]


def test_anonymous_is_not_one_author():
    books = [(book, f"Epic {book}", "Anonymous") for book in "abc"]
    assert list_for({}, books, 3) == ["a", "b", "c"]


SAGA = [
    ("box", "Saga Boxset (Saga, #1-3)", "A. Bard"),
    ("3", "Three (Saga, #3)", "A. Bard"),
    ("2", "Two (The Saga Trilogy #2)", "A. Bard"),
    ("6", "Six (Saga, #6)", "A. Bard"),
    ("4", "Four (Saga, #4)", "An Heir"),
    ("2.5", "Interlude (Saga, #2.5)", "A. Bard"),
    ("1", "One (Saga, #1)", "A. Bard"),
    ("plain", "One", "A. Bard"),
    ("renamed", "One (Saga of Old, #1)", "A. Bard"),
]


@pytest.mark.parametrize(
    ("shelf", "offered"),
    [
        ({}, ["1"]),
        ({"1": 5}, ["2"]),
        ({"plain": "read"}, ["2"]),
        ({"renamed": 5}, ["2"]),
        ({"1": 5, "2": 5}, ["3"]),
        ({"1": 5, "2": 5, "3": "wants"}, ["2.5"]),
        ({"1": 3}, []),
        ({"1": 5, "2": "abandoned"}, []),
        ({"1": "reading"}, []),
        ({"1": "wants"}, []),
        ({"1": 5, "2": "dismissed"}, []),
        ({"box": 5}, ["4"]),
        ({"box": 2}, []),
        ({"box": 5, "4": 5}, []),  # the catalogue lacks the fifth
        ({"4": 5}, ["1"]),
    ],
)
def test_a_series_offers_its_first_or_next_volume(shelf, offered):
    assert list_for(shelf, SAGA, 9) == offered


def test_a_book_called_after_a_series_is_its_missing_first_volume():
    books = [("2", "Messiah (Dune, #2)", "F. Herbert"), ("1", "Dune", "F. Herbert")]
    assert list_for({"1": 5}, books, 2) == ["2"]
    assert list_for({}, books, 2) == ["1"]


def test_series_that_only_share_a_name_are_two():
    books = [("a", "Eragon (Inheritance, #1)", "C. Paolini"), ("b", "Kingdoms (Inheritance, #1)", "N. Jemisin")]
    assert list_for({"a": 1}, books, 2) == ["b"]


@pytest.mark.parametrize(
    "title",
    [
        "Dune Boxset (Dune Chronicles, #1-3)",
        "Dune: #1\u20134",
        "The Dune Box (Books 1-6)",
        "The Great Dune Trilogy",
        "The Dune Omnibus",
        "The Dune Collection",
        "Whipping Star / The Messiah",
        "The Complete Novels",
    ],
)
def test_no_box_set_of_a_shelved_book_is_offered(title):
    books = [("box", title, "F. Herbert"), ("2", "The Messiah (Dune Chronicles, #2)", "F. Herbert")]
    assert list_for({}, books, 2, variety=False) == ["box", "2"]
    assert list_for({"2": "wants"}, books, 2, variety=False) == []


@pytest.mark.parametrize(
    "title", ["Sand: A Dune Collection", "The Dune Box", "Spice (Dune Trilogy)", "Dune Trilogy: Book 3"]
)
def test_a_title_that_only_sounds_like_a_box_set_is_offered(title):
    books = [("a", title, "F. Herbert"), ("1", "Dune (Dune, #1)", "F. Herbert")]
    assert list_for({"1": 5}, books, 2) == ["a"]


@pytest.mark.parametrize("title", ["The Burrow: Graphic Novel", "The Burrow (Marvel Illustrated)"])
def test_a_comic_that_retells_a_shelved_book_is_offered_only_when_asked_for(title):
    books = [("comic", title, "C. Adapter"), ("novel", "The Burrow", "J. Writer"), ("other", "Elm", "J. Writer")]
    assert list_for({"novel": 5}, books, 3) == ["other"]
    assert list_for({"novel": 5}, books, 3, filters=Filters(among=("comic",))) == ["comic"]
    assert list_for({"other": 5}, books, 3) == ["comic", "novel"]


def test_a_group_is_not_offered_an_adaptation_of_what_too_many_have_read():
    books = [("comic", "The Burrow: Graphic Novel", "C. Adapter"), ("novel", "The Burrow", "J. Writer")]
    ratings = [("fan", "comic", 5), ("ann", "novel", 5), ("bob", "own", 1)]
    snapshot = Snapshot.from_catalogue(catalogue_with_series(ratings, books=books), FIVE_STARS)
    model, filters = Popular(PopularSettings()).fit(snapshot), Filters()
    group, ids = Group(model, snapshot.queries(["ann", "bob"]), filters), snapshot.books["book"]
    assert "comic" not in ids[group.rank(5, max_read=0.25)["book"]].tolist()
    assert "comic" in ids[group.rank(5, max_read=0.5)["book"]].tolist()


def test_a_heros_complete_adventures_hold_those_not_named_for_the_hero():
    titles = ["The Complete Sam Sleuth", "The Return of Sam Sleuth", "The Last of Sam Sleuth", "A Study in Grey"]
    books = [(str(n), title, "A. Doctor") for n, title in enumerate(titles)]
    assert list_for({"3": 5}, books, 4, variety=False) == ["1", "2"]


def test_a_box_set_is_offered_when_it_is_the_only_way_in_or_is_asked_for():
    assert list_for({}, SAGA[:3], 9) == ["box"]
    assert list_for({}, SAGA, 9, filters=Filters(among=("box",))) == ["box"]


def test_a_book_from_one_strangers_shelves_needs_more_evidence():
    ratings = [("a", "lone", 5), ("a", "twice", 5), ("b", "twice", 5), ("me", "own", 1), ("pal", "own", 1)]
    plain = catalogue_with_series(ratings, friends=[("pal", "a")])
    snapshot = Snapshot.from_catalogue(replace(plain, books=plain.books.assign(source=PERSONAL)), FIVE_STARS)
    picks = Ranker(Popular(PopularSettings()).fit(snapshot)).rank(snapshot.queries(["me", "pal"]), 5)
    offered = picks.assign(book=snapshot.books["book"].array[picks["book"]]).groupby("query")["book"].agg(list)
    assert offered.tolist() == [["twice"], ["twice", "lone"]]


def plain_list(order, facts, shelf, filters, variety):
    """The rules, a book at a time. `facts` gives each book's author, series, volumes and work."""

    def is_box(book):
        return len(facts[book][2]) > 1

    def overlap(one, other):
        (_, series, volumes, work), (_, its_series, its_volumes, its_work) = facts[one], facts[other]
        return work == its_work or (series and series == its_series and set(volumes) & set(its_volumes))

    def in_turn(book):
        _, series, volumes, _ = facts[book]
        own = [(facts[other][2], mark) for other, mark in shelf.items() if facts[other][1] == series]
        behind = [max(read) for read, mark in own if mark in (5, 1, "abandoned", "read") and read[0] % 1 == 0]
        behind += [min(read) - 1 for read, mark in own if mark == "reading" and read[0] % 1 == 0]
        reached = max(behind, default=0)
        if any(mark in (1, "abandoned") and min(read) < max(volumes) for read, mark in own):
            return False
        return volumes[0] == 1 or (reached and reached < volumes[0] <= reached + 1)

    begun = {facts[book][0] for book, mark in shelf.items() if mark not in ("wants", "dismissed")}
    chosen = []
    for book in order:
        author, series, volumes, work = facts[book]
        if any(overlap(book, other) and (variety or is_box(book) or not is_box(other)) for other in shelf):
            continue
        if (filters.new_authors and author in begun) or (filters.among and book not in filters.among):
            continue
        if any(facts[other][3] == work for other in chosen):
            continue
        if variety and sum(facts[other][0] == author for other in chosen) == 2:
            continue
        if variety and series:
            comes_alone = any(facts[other][1:3] == (series, volumes[:1]) for other in facts)
            if is_box(book) and comes_alone and not filters.among:
                continue
            if not in_turn(book) or any(facts[other][1] == series for other in chosen):
                continue
        chosen.append(book)
    return chosen


@pytest.mark.parametrize("seed", range(6))
def test_the_ranker_agrees_with_a_plain_statement_of_the_rules(seed):
    chance, facts, books = random.Random(seed), {}, []
    for book in map(str, range(70)):
        series, first = chance.choice([None, None, "Ash", "Elm", "Oak", "Yew"]), chance.randint(1, 5)
        volumes = chance.choice([[first]] * 4 + [[first + 0.5], [first, first + 1]]) if series else []
        author = f"Writer {series or chance.choice(['Ash', 'Elm', 'Fir', 'Ivy'])}"
        title = f"Tale{'x' * first}" + (f" ({series}, #{'-'.join(map(str, volumes))})" if series else " alone")
        facts[book] = author, series, volumes, (title, author)
        books.append((book, title, author))
    marks = [5, 5, 5, 1, "abandoned", "read", "reading", "wants", "dismissed"]
    shelves = {
        f"r{n}": {book: chance.choice(marks) for book in chance.sample(list(facts), 1 + n % 9)} for n in range(40)
    }
    ratings = [(reader, book, mark) for reader, shelf in shelves.items() for book, mark in shelf.items()]
    snapshot = Snapshot.from_catalogue(catalogue_with_series(ratings, books=books), FIVE_STARS)
    model, ids = Popular(PopularSettings()).fit(snapshot), snapshot.books["book"].to_numpy()
    among = tuple(chance.sample(list(facts), 30))
    for variety, filters in (True, Filters()), (False, Filters()), (True, Filters(among=among, new_authors=seed % 2)):
        top = chance.choice([2, 5, 70])
        picks = Ranker(model, variety=variety, filters=filters).rank(snapshot.queries(list(shelves)), top)
        for query, shelf in enumerate(shelves.values()):
            expected = plain_list(ids[snapshot.best_loved], facts, shelf, filters, variety)[:top]
            assert ids[picks["book"][picks["query"] == query]].tolist() == expected, shelf
