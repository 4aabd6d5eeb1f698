"""A library as a notebook sees it: DataFrames and objects."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from booklook.books import resolve
from booklook.errors import BookLookError
from booklook.exploring.querying import run_query
from booklook.exploring.tables import list_queries
from booklook.library import Library
from booklook.readers import require

if TYPE_CHECKING:
    from booklook.graph.objects import Author, Book, Objects, Reader
    from booklook.recommender import Recommender


class Notebook:
    """What `booklook.open` gives. Nothing here changes the library."""

    def __init__(self, home: str | Path | None = None) -> None:
        self._library = Library.from_environment() if home is None else Library(Path(home).expanduser().resolve())
        self._last_used: dict[str | None, Recommender] = {}
        try:
            self._library.header()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. The server keeps running, as it does after a command."""
        if objects := vars(self).pop("_objects", None):
            objects.close()
        self._last_used = {}
        self._library.disconnect()

    def queries(self) -> pd.DataFrame:
        """The name, group, purpose and parameters of each query."""
        return list_queries().frame()

    def query(self, name: str, /, **parameters: Any) -> pd.DataFrame:
        """The answer of `booklook query`. Its `attrs["parameters"]` holds the values used, examples included."""
        table, values = run_query(self._library, name, parameters)
        frame = table.frame()
        frame.attrs["parameters"] = values
        return frame

    def recommend(
        self,
        readers: str | Iterable[str] | pd.DataFrame,
        top: int = 10,
        *,
        model: str | None = None,
        variety: bool = True,
        caution: float | None = None,
    ) -> pd.DataFrame:
        """One reader's list with its reasons, or a list for each of several, from a model that `train` saved."""
        if not isinstance(top, Integral) or top < 1:
            raise BookLookError(f"top must be a whole number of at least 1, and you gave {top!r}.")
        if isinstance(readers, pd.DataFrame):
            if "reader" not in readers:
                raise BookLookError(f"readers needs a column called reader, and yours has {list(readers)}.")
            readers = readers["reader"]
        recommender = replace(self._recommender(model), caution=caution)
        if isinstance(readers, str) or not isinstance(readers, Iterable):
            return recommender.recommend(str(readers), top, variety=variety)
        return recommender.recommend_all([str(reader) for reader in readers], top, variety=variety)

    def reader(self, id: str) -> Reader:
        require(self._library.graph, str(id))
        return self._objects.reader(str(id))

    def book(self, name: str) -> Book:
        """By id, ISBN or title."""
        return self._objects.book(resolve(self._library.graph, str(name)).book)

    def author(self, name: str) -> Author:
        if author := self._objects.author(str(name)):
            return author
        raise BookLookError(f"There is no author {name!r} in the library. `booklook search` shows how it spells them.")

    def _recommender(self, model: str | None) -> Recommender:
        """Opening a model takes far longer than a list, so the last stays open. It follows the library by itself."""
        from booklook.recommender import Recommender  # slow to import, and queries do without it

        self._last_used = {model: self._last_used.get(model) or Recommender.open(self._library, model)}
        return self._last_used[model]

    @cached_property
    def _objects(self) -> Objects:
        if not find_spec("py2neo"):
            raise BookLookError(
                'Reader, Book and Author need py2neo. Run `pip install ".[notebook]"` in the project\'s folder.'
            )
        from booklook.graph.objects import Objects

        return Objects(self._library.graph.address)
