"""HTML entities, which crawls and exports leave in text."""

import ftfy
import pandas as pd

from booklook_loaders.columns import mend

ENTITY = r"&#?\w+;"


def unescaped(texts: pd.Series) -> pd.Series:
    return mend(texts, ENTITY, ftfy.fixes.unescape_html)
