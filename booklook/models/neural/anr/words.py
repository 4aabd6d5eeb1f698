"""Turn reviews into numbered words."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from booklook.ids import positions

NO_WORD = 0  # pads a document; the vocabulary is numbered from 1
FEWEST_WRITERS = 3  # so that a model file holds no word which could give its writer away
LONGEST_REVIEW = 10_000  # characters that are read; no document has room for more
REVIEWS_AT_ONCE = 100_000  # as text, their words take several times the room that they do as numbers
_BETWEEN_WORDS = r"[^\pL\pM\pN]+"


class Words(NamedTuple):
    numbers: np.ndarray
    reviews: np.ndarray  # the place of each word's review


def choose_vocabulary(reviews: pd.Series, writers: np.ndarray, size: int) -> pd.Series:
    """The words that the most readers have used, in an even sample of the reviews."""
    step = 1 + len(reviews) // REVIEWS_AT_ONCE
    words, places = _split(reviews.iloc[::step])
    uses = pa.table({"word": words, "writer": writers[::step][places]})
    counts = uses.group_by("word").aggregate([("writer", "count_distinct")]).to_pandas()
    common = counts[(counts["writer_count_distinct"] >= FEWEST_WRITERS) & (counts["word"] != "")]
    ordered = common.sort_values(["writer_count_distinct", "word"], ascending=[False, True], ignore_index=True)
    return ordered["word"][:size].astype("str")


def number_words(reviews: pd.Series, vocabulary: pd.Series) -> Words:
    """The reviews' words end to end, without those that the vocabulary lacks."""
    parts = []
    for start in range(0, max(len(reviews), 1), REVIEWS_AT_ONCE):
        words, places = _split(reviews.iloc[start : start + REVIEWS_AT_ONCE])
        numbers = positions(words, vocabulary) + 1
        parts.append(np.array([numbers, start + places], np.int32)[:, numbers != NO_WORD])
    return Words(*np.hstack(parts))


def _split(reviews: pd.Series) -> tuple[pa.Array, np.ndarray]:
    text = pa.array(reviews.str[:LONGEST_REVIEW].str.normalize("NFKC").str.lower(), pa.large_string())
    lists = pc.split_pattern_regex(pc.replace_substring_regex(text, "['\u2019]", ""), _BETWEEN_WORDS)
    return pc.list_flatten(lists), np.asarray(pc.list_parent_indices(lists))
