"""Authors' names: several in one cell, and one in several spellings."""

import re
from collections.abc import Callable

import pandas as pd

from booklook_loaders.columns import look_up, map_distinct, missing_if_empty, replace

SUFFIX = r"(?i:[js]r|i{2,3}|iv|ph\.? ?d|m\.?d|esq|inc|ltd|eds?|editors?)\.?"
LIST_COMMA = re.compile(rf",(?! *{SUFFIX} *(?:,|$))")
ENDS_IN_INITIAL = re.compile(r"(^|[ .])\w\.?$")
SURNAME_PARTICLE = re.compile(r"(?i)(de|del|der|di|du|la|le|st\.?|van|von) ")


def split_at_commas(cell: str) -> list[str]:
    """The names in a cell that is known to be a list. "Jr." stays with its owner."""
    return [name.strip() for name in LIST_COMMA.split(cell) if name.strip()]


def split_names(cell: str) -> list[str]:
    """The names in a cell, split only where it cannot be one name, as "Tolkien, J.R.R." is."""
    if re.search("[;|]", cell):
        return [name.strip() for name in re.split("[;|]", cell) if name.strip()]
    parts = split_at_commas(re.sub(r",? (and|&) ", ",", cell))
    if len(parts) < 2 or any(ENDS_IN_INITIAL.search(part) for part in parts if "," not in part):
        return [cell]
    full_names = sum(" " in part and not SURNAME_PARTICLE.match(part) for part in parts)
    return parts if full_names > len(parts) / 2 else [cell]


def author_rows(books: pd.Series, cells: pd.Series, split: Callable[[str], list[str]] = split_names) -> pd.DataFrame:
    """One row for each name in each book's cell, in order."""
    rows = pd.DataFrame({"book": books, "author": map_distinct(cells, split, "object")})
    return rows.explode("author").dropna().astype("str")


def unify_spellings(names: pd.Series) -> pd.Series:
    """Give names that differ only in case, spacing or punctuation one spelling: the commonest in mixed case."""
    names = replace(names, r"\s+", " ")
    spellings = names.value_counts().rename_axis("name").reset_index()
    name = spellings["name"]
    spellings["key"] = missing_if_empty(replace(name.str.lower(), r"[^\pL\pM\pN]")).fillna(name)
    spellings["one_case"] = name.str.isupper() | name.str.islower()
    ranked = spellings.sort_values(["one_case", "count", "name"], ascending=[True, False, True])
    return look_up(names, name, look_up(spellings["key"], ranked["key"], ranked["name"]))
