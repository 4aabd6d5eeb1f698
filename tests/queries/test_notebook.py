import re
import runpy
import subprocess
import sys
from pathlib import Path

import py2neo
import pytest

import booklook
from booklook.errors import BookLookError
from booklook.exploring import notebook
from booklook.training import train
from tests.queries.town import BY_BOOK, BY_READER, ROMANCES, TITLES

ROOT = Path(__file__).parents[2]


@pytest.fixture
def opened(town_library):
    with booklook.open() as library:
        yield library


@pytest.fixture(scope="module")
def trained(loaded_town):
    train(loaded_town, "popular", {})


def test_a_query_is_a_data_frame(opened):
    gems = opened.query("hidden-gems", top=1)
    assert gems[["book", "loves"]].to_numpy().tolist() == [["gem", 8]]
    assert gems.attrs["parameters"] == {"top": 1, "fewest": 5}
    assert list(opened.query("hidden-gems", fewest=100).columns) == list(gems.columns)
    assert "hidden-gems" in set(opened.queries()["name"])


def test_recommendations_are_a_data_frame(opened, trained):
    one, several = opened.recommend("r01", top=1), opened.recommend(["r01", "hermit"], top=1)
    assert one["reason"].notna().all()
    assert several[["reader", "book"]].to_numpy().tolist() == [["r01", one["book"][0]], ["hermit", "hit"]]


def test_a_model_is_opened_once_and_again_after_training(opened, trained, town_library, caplog):
    with caplog.at_level("INFO", "booklook.kept_model"):
        first = opened.recommend("r01")
        assert opened.recommend("r01").equals(first)
        assert caplog.messages == ["Opened the model popular."]
        train(town_library, "popular", {})
        opened.recommend(["r01"])
        assert caplog.messages == ["Opened the model popular."] * 2


def test_a_querys_answer_can_name_the_readers(opened, trained):
    twins = opened.query("twins-and-opposites", reader="r00", top=1)
    assert list(opened.recommend(twins, top=1)["reader"]) == list(twins["reader"])
    with pytest.raises(BookLookError, match="column called reader"):
        opened.recommend(twins[["side"]])
    for top in (0, 2.5, "2"):
        with pytest.raises(BookLookError, match="whole number"):
            opened.recommend("r00", top=top)


def test_objects_follow_the_graph(opened):
    reader, hit = opened.reader("r00"), opened.book("The hit")
    assert (reader.age, reader.location) == (25, "lyon, France")
    assert {book.id: True for book in reader.loves} | {book.id: False for book in reader.hates} == BY_READER["r00"]
    assert [book.title for book in [*reader.read, *reader.wants]] == [TITLES["007"], "The once"]
    assert [other.id for other in [*reader.friends, *reader.followers]] == ["r02", "r04", "r56", "r58"]
    assert reader.hates.get(hit, "rating") == 2
    assert [author.name for author in hit.authors] == ["Hitchens", "A. Translator"]
    assert reader in hit.hated_by
    assert len(hit.loved_by) == sum(BY_BOOK["hit"].values())
    assert set(opened.author("Rose").books) == set(map(opened.book, ROMANCES))


def test_objects_cannot_change_the_library(opened, address):
    reader, hit = opened.reader("r00"), opened.book("hit")
    writable = py2neo.Graph(address.uri, auth=(address.username, address.password))
    for change in (
        lambda: reader.loves.add(hit),
        lambda: reader.hates.remove(hit),
        lambda: setattr(reader, "age", 99),
        lambda: writable.push(reader),
        lambda: writable.delete(reader),
    ):
        with pytest.raises(BookLookError, match="only read"):
            change()
    writable.service.connector.close()
    node = reader.__node__
    with pytest.raises(py2neo.ClientError, match="read access mode"):
        node.graph.create(py2neo.Relationship(node, "LOVES", hit.__node__))


@pytest.mark.parametrize("kind", ["reader", "book", "author"])
def test_an_unknown_name_is_a_mistake(opened, kind):
    with pytest.raises(BookLookError, match="'Ulysses'"):
        getattr(opened, kind)("Ulysses")


def test_only_the_objects_need_the_extra(opened, monkeypatch):
    monkeypatch.setattr(notebook, "find_spec", lambda name: None)
    assert len(opened.query("degrees"))
    with pytest.raises(BookLookError, match=re.escape('pip install ".[notebook]"')):
        opened.reader("r00")


def test_an_empty_library_is_refused(tmp_path):
    with pytest.raises(BookLookError, match="empty"):
        booklook.open(tmp_path)


def test_the_example_runs(town_library, trained, capsys):
    runpy.run_path(str(ROOT / "docs/examples/notebook.py"))
    assert "The hit ['Hitchens', 'A. Translator'] 5.0" in capsys.readouterr().out


def test_importing_booklook_costs_nothing_and_one_module_imports_py2neo():
    check = "import sys, booklook; assert not {'pandas', 'neo4j', 'py2neo'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
    sources = [*ROOT.glob("booklook/**/*.py"), *ROOT.glob("loaders/**/*.py")]
    importers = [file.name for file in sources if re.search("(import|from) py2neo", file.read_text(encoding="utf-8"))]
    assert importers == ["objects.py"]
