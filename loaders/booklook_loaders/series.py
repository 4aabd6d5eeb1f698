"""The series that a title names in brackets, as in "Mort (Discworld, #4)"."""

import pandas as pd

from booklook_loaders.columns import matches

# A box set ("#1-3") is in the series but has no number. Of several series, the first counts.
SERIES = (
    r"\((?P<series>[^()#]*?[^()#,;:\s])[,;:]?\s*(?:#|\b(?:Book|Bk\.?|Vol\.?|Volume) )\s*"
    r"(?:(?P<number>[0-9]{1,9}(?:\.[0-9]+)?)\s*(?:[;:)]|,\s*[^\s0-9#])|[0-9])"
)


def series_in(titles: pd.Series) -> pd.DataFrame:
    """Columns `series` and `number`, missing where a title names none."""
    found = titles[matches(titles, r"\(.*[0-9]")].str.extract(SERIES).reindex(titles.index)
    return pd.DataFrame({"series": found["series"].str.strip(), "number": found["number"].astype("float64")})
