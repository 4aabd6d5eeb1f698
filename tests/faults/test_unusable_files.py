"""A model file that is cut short or damaged, and a model or a library from a newer version."""

import shutil

from booklook.archive import read_archive, write_archive
from booklook.errors import NoModelError
from booklook.graph.header import FORMAT_VERSION
from booklook.model_file import read_model
from booklook.service import Service
from tests.graph.contents import ask, contents
from tests.service.village import offered


def test_a_truncated_model_file(village, booklook):
    library = village.library
    service, file = Service(library), library.model_file("bias")
    before, whole = offered(service, "cy"), file.read_bytes()
    for length in (0, 3, len(whole) // 2, len(whole) - 1):
        file.write_bytes(whole[:length])
        assert "is damaged. Run `booklook train bias`" in booklook.error("recommend", "cy")
        service.refresh()
        assert offered(service, "cy") == before

    village.assert_nothing_is_lost()
    booklook("train", "bias")
    assert len(booklook.json("recommend", "cy")) == len(village.earlier_list)


def test_a_changed_byte_in_a_model_file_is_refused_or_harmless(village, monkeypatch):
    library = village.library
    file, header = library.model_file("bias"), library.header()
    monkeypatch.setattr(library, "header", lambda: header)  # which spares thousands of queries
    whole, sound, refused = file.read_bytes(), repr(read_model(library)), 0
    for place in range(0, len(whole), 3):
        file.write_bytes(whole[:place] + bytes([whole[place] ^ 0x41]) + whole[place + 1 :])
        try:
            assert repr(read_model(library)) == sound, place
        except NoModelError as error:
            refused += "is damaged" in str(error)
    assert refused > len(whole) / 6


def test_a_truncated_snapshot_cache_is_rebuilt(village, booklook):
    cache = village.library.snapshot_file
    cache.write_bytes(cache.read_bytes()[:500])
    assert len(booklook.json("recommend", "cy")) == len(village.earlier_list)
    assert "reader_ids" in read_archive(cache)[1]


def test_a_model_from_a_newer_version_or_another_library(village, booklook):
    library = village.library
    booklook("train", "popular")
    file = library.model_file("popular")
    document, arrays = read_archive(file)
    for change, advice in [
        ({"format_version": document["format_version"] + 1}, "Upgrade BookLook, or train it again"),
        ({"settings": document["settings"] | {"novelty": 1}}, "Upgrade BookLook, or train it again"),
        ({"calibration": document["calibration"] | {"bend": 1}}, "Upgrade BookLook, or train it again"),
        ({"library": "another"}, "another library. Run `booklook train popular`"),
    ]:
        write_archive(file, document | change, arrays)
        assert advice in booklook.error("recommend", "cy")
    assert booklook.json("recommend", "cy", "--model", "bias")[0]["book"] == village.earlier_list[0]["book"]


def test_a_model_that_this_version_lacks_is_passed_over(village, booklook):
    shutil.copyfile(village.library.model_file("bias"), village.library.model_file("oracle"))
    village.assert_intact()
    assert "Upgrade BookLook" in booklook.error("recommend", "cy", "--model", "oracle")


def test_a_library_from_a_newer_version_is_neither_read_nor_written(village, booklook, tmp_path):
    library, more = village.library, tmp_path / "more.csv"
    more.write_text("reader,book,rating\neve,emma,5\n")
    set_format = "MATCH (l:Library) SET l.format_version = $version"
    ask(library, set_format, version=FORMAT_VERSION + 1)
    before = contents(library)
    for command in (
        ["recommend", "cy"],
        ["rate", "cy", "sol", 5],
        ["load", more],
        ["train", "bias"],
        ["forget", "cy"],
        ["invite", "eve"],
        ["export", tmp_path / "export"],
        ["db", "keep-partial"],
    ):
        assert "Upgrade BookLook" in booklook.error(*command)
    assert contents(library) == before
    ask(library, set_format, version=FORMAT_VERSION)
    village.assert_intact()
