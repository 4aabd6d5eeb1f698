"""Keeping spreadsheets from running text as a formula, by the leading apostrophe that they all honour."""

import pandas as pd

from booklook_loaders.columns import matches, patch

FORMULA = r"(\s*[=+\-@]|[\t\r])"
# A sign and one plain word, such as -5 or @ana, can call nothing.
HARMLESS = r"[+\-@][\pL\pN_.@\-]*$"


def defuse(texts: pd.Series) -> pd.Series:
    return patch(texts, _is_formula(texts, after="^"), lambda few: "'" + few)


def escape(texts: pd.Series) -> pd.Series:
    """As `defuse`, but text that only looks defused gains an apostrophe too, so that `unescape` is exact."""
    return patch(texts, _is_formula(texts, after="^'*"), lambda few: "'" + few)


def unescape(texts: pd.Series) -> pd.Series:
    return patch(texts, _is_formula(texts, after="^'+"), lambda few: few.str[1:])


def _is_formula(texts: pd.Series, after: str) -> pd.Series:
    begins = matches(texts, after + FORMULA)
    return begins & ~matches(texts, after + HARMLESS) if begins.any() else begins
