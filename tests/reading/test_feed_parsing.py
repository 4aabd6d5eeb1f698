import os
import subprocess
import sys
import time

import pytest

from booklook.reading.feeds import confinement
from booklook.reading.feeds.download import Document, FeedError
from booklook.reading.feeds.markup import plain_text, safe_html
from booklook.reading.feeds.parsing import listed_addresses, parse_feed
from tests.reading.publisher import DAY, NEW_YEAR, entry, opml, rss

BASE = "https://gazette.example/news/feed"
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Café &lt;3</title>
<entry xml:base="/serial/"><id>tag:one</id><title type="html">Part &lt;em&gt;one&lt;/em&gt; &amp;amp; all</title>
<link href="one"/><updated>2024-01-02T01:00:00+01:00</updated><summary>Short.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>On to <a href="two">part two</a>.</p></div>
</content></entry>
<entry><id>tag:two</id><title>Why &lt;b&gt; is text</title>
<content type="text">1 &lt;i&gt; 2</content></entry></feed>"""


def items(data, base=BASE):
    return parse_feed(Document(data, base), BASE)[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_atom_gives_its_titles_dates_links_and_fullest_text(encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    title, (one, two) = parse_feed(Document((declaration + ATOM).encode(encoding), BASE), BASE)
    assert (title, one.title, one.published) == ("Café <3", "Part one & all", NEW_YEAR + DAY)
    assert (one.link, one.opening, one.words) == ("https://gazette.example/serial/one", "On to part two.", 4)
    assert 'href="https://gazette.example/serial/two"' in one.html
    assert (two.title, two.link, two.html) == ("Why <b> is text", None, "<p>1 &lt;i&gt; 2</p>")


def test_links_are_relative_to_the_item_and_the_items_own_to_the_feed():
    [item] = items(rss(entry("One", '<a href="#end">x</a>', link="../one")))
    assert item.link == "https://gazette.example/one"
    assert item.html == '<a href="https://gazette.example/one#end" rel="noopener noreferrer nofollow">x</a>'


def test_an_id_outlasts_edits_and_a_move():
    before = items(rss(entry("One", guid="1"), entry("Two", guid="", link="/two")))
    after = items(rss(entry("Uno", "New.", guid="1"), entry("Dos", guid="", link="/two")), "https://moved.example/")
    assert [item.id for item in before] == [item.id for item in after]


def test_a_repeat_is_one_item_and_items_that_only_share_a_link_are_not():
    found = items(
        rss(entry("A"), entry("A"), *(entry(title, guid="", link="/") for title in "BC"), entry("", "No title"))
    )
    assert [item.title for item in found] == ["A", "B", "C", "No title"]


def test_a_date_in_the_future_counts_as_now():
    assert items(rss(entry("Soon", day=100_000)))[0].published <= time.time()


def test_a_sloppy_feed_is_read():
    sloppy = b"\n " + rss(entry("Salt AND pepper", "One.")).replace(b"AND", b"&")
    assert [item.title for item in items(sloppy)] == ["Salt & pepper"]


def test_an_emoji_in_two_halves_is_joined_and_a_lone_half_costs_only_itself():
    halves = rss(entry("HERE")).replace(b"HERE", b"&#55357;&#56832; &#xD83D;&#xde00; &#55357; &#55000;")
    assert [item.title for item in items(halves)] == ["\U0001f600 \U0001f600 \ufffd \ud6d8"]


def test_declared_entities_are_not_expanded(tmp_path):
    (secret := tmp_path / "secret").write_text("hush")
    declared = f'?>\n<!DOCTYPE rss [\n<!ENTITY a "hush">\n<!ENTITY b SYSTEM "{secret.as_uri()}">\n]>\n'.encode()
    [item] = items(rss(entry("One", "HERE")).replace(b"?>", declared).replace(b"HERE", b"&a;&b;"))
    assert "hush" not in item.html


def test_what_is_not_a_feed_is_refused_even_if_it_names_one(tmp_path):
    (feed := tmp_path / "feed.xml").write_bytes(rss(entry("One")))
    for data in (
        b"",
        b"<html><body>Hello</body></html>",
        b"\x00\xff\x01",
        b'<?xml encoding="\xff"?>',
        bytes(feed),
        opml(BASE),
    ):
        with pytest.raises(FeedError):
            items(data)


@pytest.mark.parametrize(
    "markup",
    [
        "<script>alert(1)</script><style>p {}</style>kept",
        '<img src="https://other.example/x" onerror="alert(1)"><video poster="/x"></video>kept',
        '<iframe src="/forget">x</iframe><form action="/forget"><button>kept</button></form>',
        '<svg onload="alert(1)"></svg><base href="//other.example"><meta http-equiv="refresh" content="0">kept',
    ],
)
def test_nothing_that_runs_or_loads_is_left(markup):
    assert safe_html(markup, BASE) == "kept"


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", " java\tscript:alert(1)", "data:text/html,x", "mailto:a@b", "/x"]
)
def test_a_link_that_is_not_to_the_web_is_dropped(link):
    assert safe_html(f'<a href="{link}" id="main" style="x">x</a>') == '<a rel="noopener noreferrer nofollow">x</a>'
    assert items(rss(entry("One", link=link)), base="")[0].link is None


def test_a_feed_that_would_take_hours_is_stopped(monkeypatch):
    monkeypatch.setattr(confinement, "PARSING_SECONDS", 0.1)
    with pytest.raises(FeedError, match="too tangled"):
        confinement.confined(parse_feed, Document(rss(entry("One", author="a" * 5_000_000))), BASE)


def test_parsing_runs_no_file_from_the_current_folder(tmp_path):
    (tmp_path / "signal.py").write_text("open('ran', 'w')")
    program = f"from {confinement.__name__} import confined; print(confined(len, 'four'))"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    # Only this first process keeps the folder off its path, as the installed command does.
    program = f"import sys; del sys.path[0]; {program}"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment) == b"4\n"
    assert not (tmp_path / "ran").exists()


def test_parsing_leaves_the_environment_as_it_was(monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert confinement.confined(len, "four") == 4
    assert "PYTHONSAFEPATH" not in os.environ


def test_a_reference_too_long_to_be_a_number_stays_text():
    address = f"{BASE}?a&#{'1' * 5000};"
    assert listed_addresses(Document(f'<opml><outline xmlUrl="{address}"/>'.encode())) == [address]


def test_blocks_part_words_and_emphasis_does_not():
    assert plain_text("<p>un<b>like</b>ly</p><p>a&amp;b<br>c</p>") == "unlikely a&b c"


def test_opml_gives_each_address_once_even_with_a_bare_ampersand():
    address = f"{BASE}?a=1&region=2"
    listed = opml(address, BASE, BASE)
    for data in (listed, listed.replace(b"&amp;", b"&"), b"<!-- <b> -->" + listed, listed.decode().encode("utf-16")):
        assert listed_addresses(Document(data)) == [address, BASE]
    assert listed_addresses(Document(rss("<title><![CDATA[<opml >]]></title>"))) is None
