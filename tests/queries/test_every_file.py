"""Every file in cypher/ has a known answer, and the suite fails for one that has none."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from booklook.exploring.named_queries import named_queries
from booklook.graph.runner import cypher
from booklook.loading import load
from tests.queries import corner, known_answers
from tests.queries.known_answers import SCHEMA
from tests.queries.known_changes import WRITES
from tests.queries.known_club import CLUB_READS
from tests.queries.test_feed_files import FEED_FILES

READS = known_answers.READS | CLUB_READS
ROOT = Path(__file__).parents[2]
# The tests that check the files whose answers no table can hold.
OWN_TESTS = {
    "test_a_feed_file_gives_its_known_answer": " ".join(FEED_FILES),
    "test_an_import_stores_each_verdict_once_and_no_rating": "reading/put_book_logs",
    "test_the_readers_own_shelves_overrule_the_log": "reading/get_book_logs",
    "test_the_lock_raises_the_revision": "store/lock",
    "test_the_servers_clock_is_in_utc": "store/now",
    "test_objects_follow_the_graph": "objects/related",
    "test_accepting_makes_it_mutual": "club/accept",
    "test_shared_model_follows_new_friendships": "club/get_mutual_friends club/get_all_mutual_friends",
    "test_a_button_changes_only_what_it_names_and_is_undone": "club/set_relation",
    "test_undo_restores_nothing_of_a_forgotten_reader": "club/ensure_undo_keys",
    "test_undoing_an_invitation_deletes_only_an_unused_reader": "club/drop_unused_reader",
    "test_undo_after_a_double_click_restores_the_reading_record": "reading/drop_empty_state",
    "test_a_restore_revives_no_answered_request": "club/get_requests club/add_requests",
    "test_db_stop_erases_a_forgotten_reader_and_keeps_all_else": (
        "copy/drop_index copy/get_constraints copy/get_indexes copy/get_nodes copy/get_relationships copy/put_nodes "
        "copy/put_relationships copy/summarize"
    ),
    "test_a_visit": "tour/schema tour/square",
    "test_planted_communities_come_back_largest_first": (
        "analyse/project_tastes analyse/communities analyse/put analyse/drop analytics/communities"
    ),
    "test_the_reader_whom_most_listen_to_is_the_most_influential": "analyse/influence analytics/influence",
    "test_neighbours_are_those_of_a_plain_jaccard_count": (
        "analyse/project_lovers analyse/neighbours analytics/neighbours"
    ),
    "test_past_the_limit_the_most_loved_books_get_neighbours_and_a_note_says_so": "analyse/count_loved",
    "test_a_second_run_repeats_the_first_or_replaces_it": "analyse/clear",
    "test_another_server_that_lacks_gds_is_named": "analyse/has_gds",
}


@pytest.fixture(scope="module")
def graph(empty_for_module):
    load(empty_for_module, corner.catalogue(), "the corner")
    return empty_for_module.graph


def test_every_file_has_a_check():
    suite = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("tests/**/test_*.py"))
    tests = {f"test_{name.replace('-', '_')}": query.file for name, query in named_queries().items()} | OWN_TESTS
    tested = [file for test, files in tests.items() if f"def {test}(" in suite for file in files.split()]
    checked = {*SCHEMA, *READS, *WRITES, *tested}
    files = {file.relative_to(ROOT / "cypher").with_suffix("").as_posix() for file in ROOT.glob("cypher/**/*.cypher")}
    assert checked == files, "Give a named query a test_NAME, and any other file a row in a table or in OWN_TESTS."


def test_no_file_has_a_dynamic_relationship_type():
    """On Neo4j 5.26.0 every row would get the first row's type, and hates would be stored as loves.

    The exception has one type for all rows, and runs only on the pinned server.
    """
    texts = {file.name: file.read_text(encoding="utf-8") for file in ROOT.glob("cypher/**/*.cypher")}
    assert [name for name, text in texts.items() if re.search(r"-\[\w*:\$", text)] == ["put_relationships.cypher"]


@pytest.mark.parametrize("name", SCHEMA)
def test_a_schema_file_made_its_index(graph, name):
    index, label, key, kind = SCHEMA[name]
    graph.driver.execute_query(cypher(name))  # it can run again
    [found] = [row for row in graph.driver.execute_query("SHOW INDEXES").records if row["name"] == index]
    assert (found["labelsOrTypes"], found["properties"], found["state"]) == ([label], [key], "ONLINE")
    assert ("unique" if found["owningConstraint"] else found["type"]) == kind


@pytest.mark.parametrize("name", READS)
def test_a_read_gives_its_known_rows(graph, name):
    parameters, rows = READS[name]
    assert corner.try_out(graph, name, parameters) == (rows, set())


@pytest.mark.parametrize("name", WRITES)
def test_a_write_makes_its_known_changes(graph, name):
    parameters, changes = WRITES[name]
    assert corner.try_out(graph, name, parameters)[1] == set(filter(None, changes.split(", ")))


def test_the_lock_raises_the_revision(graph):
    revision = graph.read("store/get_library")[0]["library"]["revision"]
    changes = {f"-library revision={revision}", f"+library revision={revision + 1}"}
    assert corner.try_out(graph, "store/lock", {}) == ([], changes)


def test_the_servers_clock_is_in_utc(graph):
    [[now]] = graph.read("store/now")
    assert abs(datetime.fromisoformat(now) - datetime.now(UTC)).total_seconds() < 60
