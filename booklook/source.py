"""Read the ratings that a transfer model borrows from. They serve one training, and are stored nowhere."""

from collections.abc import Callable, Sequence

from booklook.errors import BookLookError
from booklook.evaluation.contenders import Contender
from booklook.models.supplies import check_source
from booklook.progress import note, progress
from booklook.snapshot import Snapshot
from booklook_loaders.catalogue import Catalogue
from booklook_loaders.errors import InputError
from booklook_loaders.frames import Table, load_tables
from booklook_loaders.scale import Scale


def read_source(
    contenders: Sequence[Contender],
    source: Table | Catalogue | None,
    scale: Scale | None,
    warn: Callable[[str], None] = note,
) -> Snapshot | None:
    """The source for these models, if they need one."""
    kinds = [one.kind for one in contenders if source is not None or not one.settings.shun_the_source]
    check_source(kinds, is_given=source is not None)
    if scale and (source is None or isinstance(source, Catalogue)):
        raise BookLookError("A source's scale goes with a file or a table of its ratings. Give one, or leave it out.")
    if source is None:
        return None
    catalogue = source if isinstance(source, Catalogue) else _load(source, scale, warn)
    if catalogue.scale is None:
        raise BookLookError("The source has no ratings. Give one with a rating column.")
    return Snapshot.from_catalogue(catalogue, catalogue.scale)


def _load(source: Table, scale: Scale | None, warn: Callable[[str], None]) -> Catalogue:
    try:
        with progress("Reading the source"):
            catalogue, report = load_tables({"ratings": source}, scale)
    except InputError as error:
        raise InputError(_of_the_source(str(error))) from None
    for assumption in report.assumed:
        note(_of_the_source(f"assumed {assumption}"))
    for fault in report.rejected:
        warn(_of_the_source(f"rejected {fault.summary('row')}"))
    return catalogue


def _of_the_source(message: str) -> str:
    """The loaders' messages name the option of `load`."""
    return f"In the source: {message.replace('--scale', '--source-scale')}"
