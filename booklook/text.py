"""Titles and names as search sees them: lower-case words without accents or punctuation."""

import pandas as pd

LONGEST_SEARCH_TEXT = 2000
TITLE_END = " |"


def fold(texts: pd.Series) -> pd.Series:
    plain = texts.str.normalize("NFKD").str.lower().str.replace(r"[\p{Mn}'\x{2019}]", "", regex=True)
    plain = plain.str.replace(r"(^|[^\pL+#])[+#]+", r"\1 ", regex=True)  # but C, C++ and C# differ
    return plain.str.replace(r"[^\pL\pN\pM+#]+", " ", regex=True).str.strip()


def fold_one(text: str) -> str:
    return fold(pd.Series([text], dtype="str")).iloc[0]


def bare_titles(titles: pd.Series) -> pd.Series:
    """Titles without the series or edition that follows in brackets."""
    return titles.str.replace(r"(?s)(\S)\s+[(\[].*", r"\1", regex=True)


def search_text(titles: pd.Series, bylines: pd.Series) -> pd.Series:
    """The bare title comes first, so that a query can put the books that are called just that on top."""
    known = titles.notna() | bylines.notna()
    titles, bylines = titles[known].fillna(""), bylines[known].fillna("")
    text = fold(bare_titles(titles)) + f"{TITLE_END} " + fold(titles + " " + bylines)
    return text.str[:LONGEST_SEARCH_TEXT].reindex(known.index)
