"""The ratings that a codebook model learns from, checked."""

from typing import Any

import numpy as np

from booklook.errors import BookLookError
from booklook.models.contract import Model
from booklook.models.supplies import check_source
from booklook.models.transfer.domain import Rated
from booklook.models.transfer.source import RatedSource

FEWEST_RATINGS, FEWEST_IN_A_SOURCE = 20, 200


def target_of(model: Model[Any]) -> Rated:
    rated = Rated.of(model.snapshot.shelves)
    if len(rated.shelves) < FEWEST_RATINGS:
        raise BookLookError(
            f"`{model.name}` needs at least {FEWEST_RATINGS} ratings in numbers to learn from, "
            f"and has {len(rated.shelves)}. Train `popular` instead."
        )
    return rated


def source_of(model: Model[Any]) -> RatedSource:
    source = model.supplies.source
    check_source([type(model)], is_given=source is not None)
    assert source
    if (count := np.count_nonzero(~np.isnan(source.shelves.ratings))) < FEWEST_IN_A_SOURCE:
        raise BookLookError(
            f"A source needs at least {FEWEST_IN_A_SOURCE} ratings, and this one has {count}. "
            "Give a larger one, or train `srack`, which needs none."
        )
    return RatedSource(source.shelves, model.settings.seed)
