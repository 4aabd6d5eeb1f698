"""What keeps reasons quick for heavy readers and popular books, in database hits, which no other load disturbs."""

from booklook.graph.runner import cypher
from booklook.visibility import UNRESTRICTED


def steps(graph, name, **parameters):
    def flatten(plan):
        return [plan, *(step for child in plan.get("children", []) for step in flatten(child))]

    return flatten(graph.driver.execute_query(f"PROFILE {cypher(name)}", parameters).summary.profile)


def hits(graph, name, **parameters):
    return sum(step.get("dbHits", 0) for step in steps(graph, name, **parameters))


def test_finding_the_same_author_costs_no_more_for_a_long_shelf(town_library):
    def cost(unrelated):
        places = {book: place for place, book in enumerate([*map(str, range(unrelated)), "rom1", "rom2"])}
        return hits(town_library.graph, "explain/same_author", places=places, loved=len(places), books=["rom3"])

    assert cost(1000) == cost(0) > 0


def test_a_second_anchor_searches_no_shelf_for_the_book(town_library):
    pairs = [{"book": "rom2", "anchor": "rom1"}]
    plan = steps(
        town_library.graph,
        "explain/second_anchor",
        reader="r00",
        hates=["saga1"],
        pairs=pairs,
        fewest=1,
        viewer=UNRESTRICTED.parameter,
    )
    operators = {step["operatorType"].partition("@")[0] for step in plan}
    assert "NodeHashJoin" in operators
    assert "Expand(Into)" not in operators
