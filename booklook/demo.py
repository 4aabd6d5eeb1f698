"""The main job from end to end, on an invented library with a server of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from booklook.home import cache_folder
from booklook.invented import DEMO_READER, invent_library
from booklook.library import Library
from booklook.loading import load
from booklook.model_file import DEFAULT_MODEL
from booklook.recommender import Recommender
from booklook.training import train


@contextmanager
def demo_library(*, keep: bool) -> Iterator[Library]:
    """It has a folder of its own and no address, so neither BOOKLOOK_HOME nor NEO4J_URI reaches it."""
    if keep:
        with Library(cache_folder() / "demo") as library:
            yield library
        return
    with TemporaryDirectory(prefix="booklook-demo-") as folder:
        library = Library(Path(folder).resolve())
        try:
            yield library
        finally:
            library.disconnect()
            library.own_server().stop()


def demo_list(library: Library) -> pd.DataFrame:
    load(library, invent_library(), "the demo")
    train(library, DEFAULT_MODEL, {})
    return Recommender.open(library, DEFAULT_MODEL).recommend(DEMO_READER)
