import pandas as pd
import pytest

from booklook_loaders.errors import InputError
from booklook_loaders.output import write_csv
from booklook_loaders.questions import read_pairs, read_readers


def test_pairs_keep_their_order_repeats_and_spelling(folder, rows):
    path = folder({"pairs.csv": "Item ID;User ID\n007;NA\n\n7;b\n007;NA\n"}) / "pairs.csv"
    assert rows(read_pairs(path), "reader book") == [("NA", "007"), ("b", "7"), ("NA", "007")]


@pytest.mark.parametrize(("text", "message"), [("reader,book\na,1\nb,\n", "line 3"), ("reader\na\n", "no book")])
def test_no_pair_is_dropped_silently(folder, text, message):
    with pytest.raises(InputError, match=message):
        read_pairs(folder({"pairs.csv": text}) / "pairs.csv")


@pytest.mark.parametrize("text", ["reader\n007\nNA\nana lee\n", "007\nNA\nana lee", "age,user\n1,007\n2,NA\n,ana lee"])
def test_readers(folder, text):
    assert read_readers(folder({"who.csv": text}) / "who.csv") == ["007", "NA", "ana lee"]


def test_a_table_with_no_reader_column_is_not_a_list_of_readers(folder):
    with pytest.raises(InputError, match="no reader column"):
        read_readers(folder({"who.csv": "book,title\n1,Ash\n"}) / "who.csv")


def test_only_formulas_are_escaped(tmp_path):
    harmless, formulas = ["-5", "@ana", "007", "'tis", "a\rb"], ["=1+1", "@SUM(A1)", "-2+3", "+cmd|x", " =A1"]
    write_csv(pd.DataFrame({"book": harmless + formulas, "score": -0.25}), tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv", dtype=str)
    assert written["book"].tolist() == harmless + [f"'{formula}" for formula in formulas]
    assert set(written["score"]) == {"-0.25"}
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]


def test_a_path_that_cannot_be_written(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        write_csv(pd.DataFrame({"book": ["1"]}), tmp_path / "absent" / "out.csv")


@pytest.mark.parametrize("text", ["sep=,\nann\nbo\n", "```\nreader\nann\nbo\n```\n", "My book club\nreader\nann\nbo\n"])
def test_what_surrounds_a_list_of_readers_is_no_reader(folder, text):
    assert read_readers(folder({"readers.csv": text}) / "readers.csv") == ["ann", "bo"]


def test_a_reader_called_user_does_not_hide_those_above(folder):
    with pytest.raises(InputError, match="line 3 could be a header or a reader's id"):
        read_readers(folder({"readers.csv": "ann\nbo\nuser\ncy\n"}) / "readers.csv")


def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    (file := tmp_path / "lists.csv").touch(mode=0o600)
    write_csv(pd.DataFrame({"reader": ["ann"]}), file)
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("reader\nann\n", 0o600)
