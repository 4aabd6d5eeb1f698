"""Train, ask and compare models from Python, with DataFrames and no server."""

import copy
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from booklook.batches import lists_table, predict_all, predictions_table
from booklook.errors import BookLookError
from booklook.evaluation.contenders import Contender, line_up
from booklook.evaluation.splits import Split
from booklook.ids import positions
from booklook.models.contract import Model
from booklook.models.supplies import Supplies, check_training
from booklook.outputs import check_output
from booklook.reviews import ReviewTable
from booklook.snapshot import Community, Pairs, Queries, Snapshot
from booklook.source import read_source
from booklook.workers import THIS_MACHINE, open_workers
from booklook_loaders.catalogue import Catalogue
from booklook_loaders.columns import is_among, look_up
from booklook_loaders.frames import Table, load_tables, pairs_in, readers_in
from booklook_loaders.scale import Scale

if TYPE_CHECKING:
    from booklook.evaluation.results import Results

__all__ = ["Fitted", "evaluate", "fit"]

type ScaleLike = Scale | str | tuple[float, float]


def fit(
    model: str,
    ratings: Table | Catalogue,
    *,
    books: Table | None = None,
    friends: Table | None = None,
    scale: ScaleLike | None = None,
    source: Table | Catalogue | None = None,
    source_scale: ScaleLike | None = None,
    device: str | None = None,
    scheduler: str | None = None,
    settings: Mapping[str, Any] | None = None,
    **more_settings: Any,
) -> Fitted:
    """Train the named model on all of `ratings`: a DataFrame, a Catalogue, or a path that `booklook load` reads.

    A setting is a keyword, or an entry of `settings` if its name is taken, as `books` is.
    """
    contender = Contender.named(model, {**(settings or {}), **more_settings})
    borrowed = read_source([contender], source, _scale(source_scale), warnings.warn)
    with open_workers(scheduler) as workers:
        supplies = Supplies(source=borrowed, device=device, workers=workers)
        check_training(contender.kind, supplies)
        catalogue = _read(ratings, books, friends, scale)
        if catalogue.scale is None:
            raise BookLookError("There are no ratings to learn from. Give a table with a rating column.")
        snapshot = Snapshot.from_catalogue(catalogue, catalogue.scale)
        trained = contender.fit(snapshot, replace(supplies, reviews=ReviewTable(catalogue.ratings)))
    trained.supplies = replace(trained.supplies, workers=THIS_MACHINE)  # the connection is closed
    return Fitted(trained, catalogue)


def evaluate(
    ratings: Table | Catalogue,
    models: str | Sequence[str] = (),
    *,
    books: Table | None = None,
    friends: Table | None = None,
    scale: ScaleLike | None = None,
    source: Table | Catalogue | None = None,
    source_scale: ScaleLike | None = None,
    split: str = "random",
    seed: int = 0,
    share: float = 0.2,
    given: int | None = None,
    settings: Mapping[str, Mapping[str, Any]] | None = None,
    without: str | Sequence[str] = (),
    report: str | Path | None = None,
    device: str | None = None,
) -> Results:
    """Compare models on one hold-out, as `booklook evaluate` does. `settings` are by model."""
    from booklook.evaluation.comparison import compare

    check_output(Path(report) if report else None)
    chosen_split = Split(split, seed, share, given)
    contenders = line_up(_several(models), settings or {}, _several(without), seed)
    borrowed = read_source(contenders, source, _scale(source_scale), warnings.warn)
    supplies = Supplies(source=borrowed, device=device)
    for one in contenders:
        check_training(one.kind, supplies)
    results = compare(_read(ratings, books, friends, scale), contenders, chosen_split, supplies, sweep=bool(report))
    if report:
        from booklook.evaluation.report import write_report  # matplotlib is slow to import

        write_report(results, Path(report))
    return results


class Fitted:
    """A trained model.

    Both of its answers take further `ratings` and `friends`, of new readers or of known ones. These are laid over the
    training data for that one call, and a new rating of a book replaces the old.
    """

    def __init__(self, model: Model[Any], catalogue: Catalogue) -> None:
        self.model, self._catalogue = model, catalogue
        self.findings = model.findings.figures

    def recommend(
        self,
        readers: str | int | Iterable[str | int] | pd.DataFrame,
        top: int = 10,
        variety: bool = True,
        caution: float | None = None,
        *,
        ratings: Table | None = None,
        friends: Table | None = None,
        scheduler: str | None = None,
    ) -> pd.DataFrame:
        """Columns `reader`, `rank`, `book`, `title` and `score`. A reader with no history gets well-loved books."""
        if not isinstance(top, Integral):
            raise BookLookError(f"A list's length is a whole number, and you gave {top!r}.")
        if top < 1:
            raise BookLookError(f"A list needs at least 1 book, and you asked for {top}.")
        table = readers if isinstance(readers, pd.DataFrame) else pd.DataFrame({"reader": _several(readers)})
        model, queries = self._ask(list(dict.fromkeys(readers_in(table))), ratings, friends)
        model = model if caution is None else model.with_caution(caution)
        with open_workers(scheduler) as workers:
            return lists_table(model, queries, top, variety=variety, workers=workers)

    def predict(
        self, pairs: Table, *, ratings: Table | None = None, friends: Table | None = None, scheduler: str | None = None
    ) -> pd.DataFrame:
        """Columns `reader`, `book`, `rating` and `love`, with a row for each row of `pairs`, under the same index."""
        asked = pairs_in(pairs)
        if isinstance(pairs, pd.DataFrame):
            if len(asked) < len(pairs):  # in a file, a blank line is passed over
                raise BookLookError("Some rows of the pairs have neither a reader nor a book. Remove them.")
            asked.index = pairs.index
        query_of_row, readers = pd.factorize(asked["reader"])
        books = positions(self._works_of(asked["book"]), self.model.snapshot.books["book"])
        _warn_of_unknown("Books", asked["book"][books < 0].unique())
        model, queries = self._ask(readers.tolist(), ratings, friends)
        with open_workers(scheduler) as workers:
            return predictions_table(asked, predict_all(model, queries, Pairs(query_of_row, books), workers))

    def _ask(self, readers: list[str], ratings: Table | None, friends: Table | None) -> tuple[Model[Any], Queries]:
        snapshot = self.model.snapshot
        shelved, friendships = self._catalogue.ratings, self._catalogue.friends
        ratings, friends = (None if _is_empty(table) else table for table in (ratings, friends))
        if ratings is not None or friends is not None:
            news = _read(ratings, None, friends, snapshot.scale)
            shelved = pd.concat([shelved, news.ratings.assign(book=self._works_of(news.ratings["book"]))])
            friendships = pd.concat([friendships, news.friends])
        elif is_among(readers, snapshot.community.ids).all():
            return self.model, snapshot.queries(readers)

        friendships = friendships[is_among(friendships["reader"], readers)].drop_duplicates()
        members = sorted({*readers, *friendships["friend"]})
        shelved = shelved[is_among(shelved["reader"], members)].drop_duplicates(["reader", "book"], keep="last")
        ids = pd.Series(readers, dtype="str")
        _warn_of_unknown("Readers", ids[~is_among(ids, pd.concat([shelved["reader"], friendships["reader"]]))].array, 4)
        community = Community.from_tables(members, shelved, friendships, snapshot.books["book"])
        model = copy.copy(self.model)
        model.supplies = Supplies(ReviewTable(self._catalogue.ratings, shelved))
        return model, snapshot.queries(readers, community)

    def _works_of(self, ids: pd.Series) -> pd.Series:
        editions = self._catalogue.editions
        return look_up(ids, editions["edition"], editions["book"]).fillna(ids)


def _read(
    ratings: Table | Catalogue | None, books: Table | None, friends: Table | None, scale: ScaleLike | None
) -> Catalogue:
    if isinstance(ratings, Catalogue):
        if any(other is not None for other in (books, friends, scale)):
            raise BookLookError("A Catalogue has its own books, friends and scale. Give it by itself.")
        return ratings
    given = {"ratings": ratings, "books": books, "friends": friends}
    catalogue, report = load_tables({role: table for role, table in given.items() if table is not None}, _scale(scale))
    for fault in report.rejected:
        warnings.warn(f"Rejected {fault.summary('row')}", stacklevel=3)
    return catalogue


def _scale(scale: ScaleLike | None) -> Scale | None:
    if isinstance(scale, tuple):
        scale = "-".join(map(str, scale))
    return Scale.parse(scale) if isinstance(scale, str) else scale


def _warn_of_unknown(kind: str, ids: Sequence[str], stacklevel: int = 3) -> None:
    if len(ids):
        warnings.warn(
            f"{kind} with no history are treated as new: {len(ids):,}, such as {ids[0]!r}", stacklevel=stacklevel
        )


def _is_empty(table: Table | None) -> bool:
    return isinstance(table, pd.DataFrame) and table.empty


def _several(values: Any) -> list[Any]:
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
