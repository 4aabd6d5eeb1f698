import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from booklook.ids import Finder

IDS = st.text("07aZé中\x00 ", max_size=3)


@settings(derandomize=True, deadline=None)
@given(st.lists(IDS, unique=True), st.lists(IDS), st.booleans())
def test_a_finder_agrees_with_a_list(among, wanted, is_sorted):
    among = sorted(among) if is_sorted else among
    half = len(among) // 2
    finder = Finder(pd.concat([pd.Series(part, dtype="str") for part in (among[:half], among[half:])]))
    places = finder.positions(wanted)
    assert places.tolist() == [among.index(id) if id in among else -1 for id in wanted]
    assert finder.ids(places[places >= 0]) == [id for id in wanted if id in among]
    assert finder.has_all(wanted) == (set(wanted) <= set(among))
