"""The library that each fault strikes."""

from dataclasses import dataclass

from booklook.library import Library
from booklook.loading import load
from tests.graph.contents import shelves
from tests.service.village import village


@dataclass
class Village:
    library: Library
    booklook: object
    acknowledged: list
    earlier_list: list

    def assert_nothing_is_lost(self):
        assert set(self.acknowledged) <= set(shelves(self.library))

    def assert_intact(self):
        self.assert_nothing_is_lost()
        assert self.booklook.json("recommend", "cy") == self.earlier_list


def settle(library, booklook):
    """Load, train, and then rate, so that one write is in the graph alone."""
    load(library, village(), "the village")
    booklook("train", "bias")
    booklook("rate", "cy", "dune", 2)
    acknowledged, earlier_list = shelves(library), booklook.json("recommend", "cy")
    assert ("cy", "dune", "HATES", 2) in acknowledged
    assert {row["book"] for row in earlier_list} >= {"mill", "nobody", "sol"}
    return Village(library, booklook, acknowledged, earlier_list)
