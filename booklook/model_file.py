"""Store a trained model in a library, and open it again."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from booklook.archive import Arrays, DamagedArchiveError, read_archive, write_archive
from booklook.counters import square_counter
from booklook.errors import BookLookError, NoModelError
from booklook.graph.reviews import GraphReviews
from booklook.graph.runner import Graph
from booklook.ids import Ids
from booklook.library import Library
from booklook.models.calibration import Calibration
from booklook.models.contract import Model
from booklook.models.registry import MODELS, model_type
from booklook.models.settings import Settings
from booklook.models.supplies import Supplies
from booklook.progress import note
from booklook.snapshot import Snapshot
from booklook.visibility import count_raters

FORMAT_VERSION = 1  # raise it when an older BookLook could not use the parameters, as with a new feature of the hybrid
DEFAULT_MODEL = "hybrid"
RATED_BOOKS, RATER_COUNTS = "raters.books", "raters.counts"  # optional arrays beside the parameters


def save_model(library: Library, model: Model[Any]) -> None:
    document = {
        "format_version": FORMAT_VERSION,
        "library": library.header(allow_partial=True).id,  # a load may have begun since training did
        "settings": asdict(model.settings),
        "calibration": asdict(model.calibration),
    }
    counts = count_raters(model.snapshot)
    raters = {RATED_BOOKS: model.snapshot.books["book"][counts > 0], RATER_COUNTS: counts[counts > 0].astype(np.int32)}
    write_archive(library.model_file(model.name), document, model.parameters | raters)


@dataclass(frozen=True)
class StoredModel:
    kind: type[Model[Any]]
    library_id: str
    settings: Settings
    calibration: Calibration
    parameters: Arrays
    rated_books: Ids  # at the time of training
    rater_counts: np.ndarray  # of each of those

    def restore(self, graph: Graph, snapshot: Snapshot, counter: str | None = None) -> Model[Any]:
        squares = square_counter(self.kind, counter, graph, snapshot)
        model = self.kind(self.settings, squares, Supplies(GraphReviews(graph)))
        return model.restore(snapshot, self.parameters, self.calibration)


def default_model(library: Library) -> str:
    """The hybrid, or else the one trained last."""
    trained = library.trained_models()
    return trained[0] if trained and DEFAULT_MODEL not in trained else DEFAULT_MODEL


def read_model(library: Library, name: str | None = None) -> StoredModel:
    header = library.header()
    if name and name not in MODELS and library.model_file(name).exists():
        raise NoModelError(f"This BookLook has no model {name}. Upgrade BookLook, or leave out --model.")
    kind = model_type(name or default_model(library))
    mend = f"Run `booklook train {kind.name}`."
    try:
        document, parameters = read_archive(library.model_file(kind.name))
    except FileNotFoundError:
        untrained = f"The model {name} has not" if name else "No model has"
        raise NoModelError(f"{untrained} been trained yet. {mend}") from None
    except DamagedArchiveError:
        raise NoModelError(f"The file of the model {kind.name} is damaged. {mend}") from None
    too_new = NoModelError(f"A newer BookLook trained the model {kind.name}. Upgrade BookLook, or train it again.")
    if document["format_version"] > FORMAT_VERSION:
        raise too_new
    if document["library"] != header.id:
        raise NoModelError(f"The model {kind.name} was trained on another library. {mend}")
    try:
        settings, calibration = kind.settings_type.parse(document["settings"]), Calibration(**document["calibration"])
    except BookLookError, TypeError:  # a name or a value that this version lacks
        raise too_new from None
    if header.warning:
        note(header.warning)
    raters = parameters.pop(RATED_BOOKS, []), parameters.pop(RATER_COUNTS, np.zeros(0, int))
    return StoredModel(kind, header.id, settings, calibration, parameters, *raters)
