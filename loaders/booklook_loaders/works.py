"""The one rule for whether two books are the same work: title, first author and volume all agree."""

import unicodedata

import pandas as pd

from booklook_loaders.authors import SUFFIX, split_names
from booklook_loaders.columns import matches, mend, replace
from booklook_loaders.series import series_in
from booklook_loaders.volumes import split_volume

NOBODY = r"^(|(unknown|various)(authors?)?|anon(ymous)?|na|none|not(applicable|available)(na)?)$"
# One author can have many different books by such a title.
VAGUE = r"^(|untitled|unknown|((selected|collected) )?(poems|poetry|stories|short stories|essays|plays|letters|works))$"


def work_keys(titles: pd.Series, authors: pd.Series, numbers: pd.Series) -> pd.Series:
    """A key that books share exactly when they are one work; missing where that cannot safely be said.

    The three columns are read by position, and the result has the index of `titles`.
    """
    index = titles.index
    described = titles.notna().to_numpy() & authors.notna().to_numpy()
    titles, authors, numbers = (column.reset_index(drop=True)[described] for column in (titles, authors, numbers))
    titles, authors = titles.astype("str"), authors.astype("str")
    stems, volumes = split_volume(fold(titles), numbers.astype("float64"))
    title, author = title_key(stems), _author_key(authors).fillna("")
    keys = (title + "|" + author + "|" + volumes).mask(matches(title, VAGUE) | matches(author, NOBODY))
    return _part_by_series(keys, titles).reindex(range(len(index))).set_axis(index)


def _part_by_series(keys: pd.Series, titles: pd.Series) -> pd.Series:
    """Keep "Saga (The Search, #1)" from "Saga (The Rift, #1)". Editions vary a series' name, but not its first word."""
    shared = keys.notna() & keys.duplicated(keep=False)
    series = replace(title_key(fold(series_in(titles[shared])["series"])), " .*").dropna()
    clashing = series[series.groupby(keys[series.index]).transform("nunique") > 1]
    return keys + ("|" + clashing).reindex(keys.index, fill_value="")


def fold(texts: pd.Series) -> pd.Series:
    """Lower case, without the accents of Latin letters: in other scripts, marks tell words apart."""
    decomposed = mend(texts, r"[^ -~]", lambda text: " ".join(unicodedata.normalize("NFKD", text).casefold().split()))
    return replace(decomposed.str.lower(), r"([a-z])\pM+", r"\1")


def title_key(stems: pd.Series) -> pd.Series:
    stems = replace(stems, r"[:,;-]\s*a (novel|memoir)\s*$|,\s*(the|an?)\s*$|['\x{2019}]")
    words = replace(stems.str.replace("&", " and "), r"[^\pL\pM\pN+#]+", " ").str.strip()
    return replace(words, r"^(the|an?) ")


def _author_key(authors: pd.Series) -> pd.Series:
    first = mend(authors, r"[,;|&]| and ", lambda cell: next(iter(split_names(cell)), None))
    name = replace(fold(first), rf",\s*({SUFFIX})$", r" \1")
    return replace(replace(name, r"^([^,]+),([^,]+)$", r"\2 \1"), r"[^\pL\pM\pN]+")
