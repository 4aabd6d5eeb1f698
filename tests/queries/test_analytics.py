from collections import Counter
from itertools import permutations
from math import sqrt
from statistics import mean, stdev

from pytest import approx  # noqa: PT013

from booklook.features.squares import CONFIGURATIONS
from tests.queries.answers import ask, columns, wilson_low
from tests.queries.town import BY_BOOK, BY_READER, EVERYONE, OPINIONS, READERS, ROMANCES, SAGA, friends_of, squares


def near(expected):
    return approx(expected, abs=5e-4)


def test_ranked_books(town_library):
    rows = ask(town_library, "ranked-books")
    lists = {name: [row["book"] for row in rows if row["list"] == name] for name in columns(rows, "list")}
    assert list(lists) == ["most loved", "most hated", "most divisive"]
    assert lists["most loved"][:2] == ["hit", "gem"]  # 56 of 60 beat 8 of 8, and 1 of 1 is not listed
    assert lists["most hated"][0] == "flop"
    assert set(lists["most divisive"]) == {*ROMANCES, *SAGA}
    for row in rows:
        votes = list(BY_BOOK[row["book"]].values())
        loves, hates = votes.count(True), votes.count(False)
        counted = {"most loved": loves, "most hated": hates, "most divisive": min(loves, hates)}[row["list"]]
        assert (row["loves"], row["hates"], row["at_least"]) == near((loves, hates, wilson_low(counted, len(votes))))


def test_ranked_authors(town_library):
    rows = ask(town_library, "ranked-authors", top=2)
    assert columns(rows[:3], "list", "author", "readers") == [
        ("most loved", "Hitchens", 60),
        ("most loved", "Gemma", 8),
        ("most hated", "Flopp", 20),
    ]
    assert rows[0]["at_least"] == near(wilson_low(56, 60))
    shelves = ([BY_READER[reader][book] for book in ROMANCES if book in BY_READER[reader]] for reader in READERS)
    votes = [mean(loves) for loves in shelves if loves]
    minority = min(sum(vote > 0.5 for vote in votes), sum(vote < 0.5 for vote in votes))
    divisive = {row["author"]: (row["readers"], row["at_least"]) for row in rows if row["list"] == "most divisive"}
    assert set(divisive) == {"Rose", "Sagan"}
    assert divisive["Rose"] == near((len(votes), wilson_low(minority, len(votes))))


def test_hidden_gems(town_library):
    assert columns(ask(town_library, "hidden-gems"), "book", "loves", "at_least") == [
        ("gem", 8, near(wilson_low(8, 8)))
    ]


def test_loved_x_hated_y(town_library):
    expected = {}
    for x, y in permutations(BY_BOOK, 2):
        verdicts = [love for reader, love in BY_BOOK[y].items() if BY_BOOK[x].get(reader)]
        if verdicts.count(False) >= 5:
            usual = 1 - mean(BY_BOOK[y].values())
            expected[x, y] = wilson_low(verdicts.count(False), len(verdicts), errors=3) - usual
    rows = ask(town_library, "loved-x-hated-y", top=100)
    found = {(row["loved_book"], row["hated_book"]): row["excess"] for row in rows}
    assert found == near({pair: excess for pair, excess in expected.items() if excess > 0})
    assert all((x in SAGA) != (y in SAGA) for x, y in found)
    assert set(columns(rows, "basis")) == {"every reader"}
    assert ask(town_library, "loved-x-hated-y", sample=1000)[0]["basis"] == "a sample: 1 reader in 2"


def test_series_drop_off(town_library):
    rows = ask(town_library, "series-drop-off")
    # r59 is reading the second, so has not stopped at the first.
    assert columns(rows, "title", "readers", "stopped") == [("The saga2", 54, 42), ("The saga1", 60, 5)]
    assert rows[0]["at_least"] == near(wilson_low(42, 54))
    stopped = [love for reader, love in BY_BOOK["saga2"].items() if reader not in BY_BOOK["saga3"]]
    assert rows[0]["stopped_and_hated"] == stopped.count(False)


def test_square_census(town_library):
    closed = Counter((name, love) for pair, love in OPINIONS.items() for name, _, _ in squares(*pair))
    *eight, whole = ask(town_library, "square-census")
    assert columns(eight, "configuration") == list(CONFIGURATIONS)
    for row in eight:
        loved, hated = closed[row["configuration"], True], closed[row["configuration"], False]
        assert (row["squares"], row["reader_loved"]) == near((loved + hated, loved / (loved + hated)))
    balanced = sum(count for (name, love), count in closed.items() if (name.count("H") + (not love)) % 2 == 0)
    love = mean(OPINIONS.values())
    assert (whole["squares"], whole["balanced"]) == near((closed.total(), balanced / closed.total()))
    assert whole["by_chance"] == near(love**4 + 6 * love**2 * (1 - love) ** 2 + (1 - love) ** 4)
    assert whole["basis"] == "every square"

    sampled = ask(town_library, "square-census", sample=3500)[-1]
    assert sampled["basis"] == "a sample: 1 pair of readers in 3"
    assert (3 * sampled["squares"], sampled["balanced"]) == approx((whole["squares"], whole["balanced"]), rel=0.1)
    assert ask(town_library, "square-census", sample=1)[-1]["basis"] == "a sample: 1 pair of readers in 30"


def test_friends_vs_strangers(town_library):
    means = []
    for reader in READERS:
        compared = []
        for book, love in BY_READER[reader].items():
            agreed = {other: verdict == love for other, verdict in BY_BOOK[book].items() if other != reader}
            friends = [agreed.pop(friend) for friend in friends_of(reader) if friend in agreed]
            if friends and agreed:
                compared.append((mean(friends), mean(agreed.values())))
        means.append([mean(column) for column in zip(*compared, strict=True)])
    [row] = ask(town_library, "friends-vs-strangers")
    assert [row["agree_with_friends"], row["agree_with_strangers"]] == near(list(map(mean, zip(*means, strict=True))))
    assert row["margin"] == near(1.96 * stdev(friends - strangers for friends, strangers in means) / sqrt(60))
    assert (row["readers"], row["verdict"], row["basis"]) == (60, "friends agree more", "every reader")
    [sampled] = ask(town_library, "friends-vs-strangers", sample=300)
    assert (sampled["verdict"], sampled["basis"]) == ("too few readers to say", "a sample: 1 reader in 3")


def test_degrees(town_library):
    degrees = {
        "opinions to a reader": BY_READER.values(),
        "opinions to a book": BY_BOOK.values(),
        "friends to a reader": map(friends_of, EVERYONE),
    }
    expected = [
        (name, 2**bits // 2, 2**bits - 1, nodes)
        for name, links in degrees.items()
        for bits, nodes in sorted(Counter(len(own).bit_length() for own in links).items())
    ]
    assert columns(ask(town_library, "degrees"), "distribution", "lowest", "highest", "nodes") == expected


def assert_the_two_camps(rows):
    for row, members, taste in zip(rows, (READERS[0::2], READERS[1::2]), ([*ROMANCES, "gem"], SAGA), strict=True):
        shares = [mean(BY_READER[member].values()) for member in members]
        assert (row["readers"], row["love_share"]) == near((30, mean(shares)))
        assert row["margin"] == near(1.96 * stdev(shares) / sqrt(30))
        assert len(row["favourites"]) == 3
        assert {title.removeprefix("The ") for title in row["favourites"]} <= set(taste)


def test_taste_by_age(town_library):
    rows = ask(town_library, "taste-by-age")
    assert columns(rows, "age") == ["20 to 29", "60 to 69"]
    assert_the_two_camps(rows)
    assert ask(town_library, "taste-by-age", fewest=31) == []


def test_taste_by_country(town_library):
    rows = ask(town_library, "taste-by-country")
    assert columns(rows, "country") == ["france", "peru"]
    assert_the_two_camps(rows)
