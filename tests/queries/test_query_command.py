import csv
import re

import pytest

from booklook.cli import run
from booklook.errors import BookLookError
from booklook.exploring.named_queries import NamedQuery, example_values, find_query, named_queries
from booklook.graph import runner
from tests.queries.town import TITLES, squares

EACH_QUERY = pytest.mark.parametrize("query", named_queries().values(), ids=named_queries())


@EACH_QUERY
def test_a_file_has_a_title_and_documents_exactly_its_parameters(query):
    code = re.sub("//.*", "", query.text)
    assert query.text.startswith("// ")
    assert sorted(parameter.name for parameter in query.parameters) == sorted(set(re.findall(r"\$(\w+)", code)))
    assert all(parameter.subject or parameter.default for parameter in query.parameters)


def needless_scans(graph, query, values):
    """A query about a reader or book needs no scan at all, and one about the whole graph none of every node."""

    def operators(plan):
        yield plan["operatorType"].partition("@")[0]
        for child in plan.get("children", []):
            yield from operators(child)

    plan = graph.driver.execute_query(f"EXPLAIN {query.text}", values, database_=graph.address.database).summary.plan
    needless = "Scan" if any(parameter.subject for parameter in query.parameters) else "AllNodesScan"
    return [operator for operator in operators(plan) if needless in operator]


@pytest.fixture(scope="module")
def fresh_statistics(loaded_town):
    """Neo4j samples its indexes in the background, so it may still plan by those of an earlier test's library."""
    loaded_town.graph.driver.execute_query("CALL db.prepareForReplanning()")


@EACH_QUERY
def test_no_plan_scans_where_an_index_would_serve(town_library, fresh_statistics, query):
    subjects = {each.name: each.holding("any") for each in query.parameters if each.subject}
    assert needless_scans(town_library.graph, query, query.defaults | subjects) == []


def test_a_lookup_without_an_index_is_caught(town_library, monkeypatch):
    text = "// By title\n// $book: a title\nMATCH (book:Book {title: $book}) RETURN book"
    monkeypatch.setattr(NamedQuery, "text", text)
    assert needless_scans(town_library.graph, find_query("shelf"), {"book": "x"}) == ["NodeByLabelScan"]


def test_the_list_needs_no_library(booklook):
    listed = {row["name"]: row["purpose"] for row in booklook.json("query")}
    assert list(listed) == list(named_queries())
    assert listed["friends-vs-strangers"] == "Do friends agree more than strangers?"
    assert "friends-vs-strangers" in booklook("query")


@pytest.mark.parametrize("name", [name for name, query in named_queries().items() if query.group == "explore"])
def test_examples_give_an_answer_and_are_named(town_library, capfd, name):
    assert run(["query", name]) == 0
    out, err = capfd.readouterr()
    assert len(out.splitlines()) > 1
    for parameter in find_query(name).parameters:
        assert (f"Using {parameter.name}=" in err) == bool(parameter.subject)


@pytest.mark.parametrize("given", [{"reader": "r59"}, {"book": "once"}])
def test_an_example_suits_the_value_that_was_given(town_library, given):
    values = example_values(town_library.graph, find_query("squares-for-and-against"), given)
    assert given.items() <= values.items()
    assert squares(values["reader"], values["book"])


def test_a_query_with_an_example_runs_once(town_library, monkeypatch):
    names, read_table = [], runner.Graph.read_table

    def noting(graph, name, /, **parameters):
        names.append(name)
        return read_table(graph, name, **parameters)

    monkeypatch.setattr(runner.Graph, "read_table", noting)
    assert run(["query", "shelf"]) == 0
    assert names.count(find_query("shelf").file) == 1


def test_users_text_stays_text_in_every_form(town_library, booklook, tmp_path):
    asked = "query", "shelf", "--param", "reader=r00", "--param", "top=1"
    assert TITLES["007"] in booklook(*asked)
    assert [(row["book"], row["title"]) for row in booklook.json(*asked)][2] == ("007", TITLES["007"])
    printed = booklook(*asked, "--csv")
    assert list(csv.DictReader(printed.splitlines()))[2]["title"] == f"'{TITLES['007']}"
    assert booklook(*asked, "--output", tmp_path / "shelf.csv") == ""
    assert (tmp_path / "shelf.csv").read_text() == printed


def test_a_list_is_a_list_in_json_and_one_cell_in_csv(town_library, booklook):
    favourites = booklook.json("query", "taste-by-age")[0]["favourites"]
    assert "; ".join(favourites) in booklook("query", "taste-by-age", "--csv")


@pytest.mark.parametrize("name", ["communities", "influence", "neighbours"])
def test_an_empty_answer_says_what_it_needs(town_library, capfd, name):
    assert run(["query", name]) == 0
    assert "The query found nothing. It needs a run of `booklook analyse`" in capfd.readouterr().err


def test_an_empty_answer_keeps_its_columns(town_library, booklook):
    asked = "query", "path-between-books", "--param", "book=The gem", "--param", "other_book=id:island"
    assert (booklook(*asked), booklook.json(*asked), booklook(*asked, "--csv")) == ("", [], "steps,path\n")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("shelve", "no query 'shelve'. Did you mean shelf?"),
        ("../store/forget", "There is no query"),
        ("shelf --param book=gem", "shelf has no parameter 'book'. It takes reader (a reader's id); top"),
        ("shelf --param reader", "--param takes NAME=VALUE"),
        ("shelf --param reader=nobody", "no reader 'nobody'"),
        ("shelf --param top=0", "top must be a whole number"),
        ("shelf --param top=many", "top must be a whole number"),
        ("shelf --param top=1 --param top=2", "top takes one value"),
        ("path-between-books --param book=Ulysses", "No book has the id, ISBN or title 'Ulysses'"),
        ("shelf --json --csv", "not both"),
        ("--param top=1", "needs the NAME"),
    ],
)
def test_a_mistake_gets_one_line(town_library, booklook, arguments, complaint):
    assert complaint in booklook.error("query", *arguments.split())


def test_a_query_cannot_write(town_library, monkeypatch):
    monkeypatch.setattr(runner, "cypher", lambda name: "CREATE (:Reader {id: 'intruder'})")
    with pytest.raises(BookLookError, match="read access mode"):
        town_library.graph.read_table("explore/shelf")
