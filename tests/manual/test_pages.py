"""What the pages point to exists, and what they list is what the code has."""

import re
from dataclasses import fields

import pytest

from booklook.exploring.tables import list_queries
from booklook.models.registry import MODELS, model_type
from scripts import reference
from tests.manual.pages import DOCS, PAGES, ROOT, anchors, code_blocks, commands, links, name_of, text_of


def test_the_reference_is_up_to_date():
    assert text_of(reference.PAGE) == reference.page(), "Run `python scripts/reference.py`."


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_to_one_heading(page):
    for link in (link for link in links(page) if not link.startswith("https://")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchors(target).count(anchor) == 1, link


def test_the_readme_leads_to_every_page():
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} <= set(links(ROOT / "README.md"))


def test_the_scripts_that_the_pages_run_exist():
    scripts = {line.split()[1] for page in PAGES for line in commands(page, "python")} - {"-m"}
    assert scripts
    assert [script for script in scripts if not (ROOT / script).exists()] == []


def test_the_pages_python_is_exactly_the_examples():
    blocks = [block for page in PAGES for block in code_blocks(page, "python")]
    assert sorted(blocks) == sorted(map(text_of, DOCS.glob("examples/*.py")))


def test_every_query_is_described():
    page = text_of(DOCS / "graph.md")
    assert [row["name"] for row in list_queries().rows if f"`{row['name']}`" not in page] == []


def test_the_settings_are_given_with_their_defaults():
    settings = [setting for name in MODELS for setting in fields(model_type(name).settings_type)]
    defaults = {(each.name, str(each.default).removesuffix(".0")) for each in settings}
    assert defaults - set(re.findall(r"`(\w+)=([^`]*)`", text_of(DOCS / "models.md"))) == set()
