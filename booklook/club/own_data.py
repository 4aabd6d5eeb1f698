"""One reader's data, for them to download."""

import io
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from booklook.exporting import export_library
from booklook.library import Library


def export_zip(library: Library, reader: str, *, include_reading_data: bool = True) -> bytes:
    """The files of `booklook export --reader`, without reading.jsonl unless `include_reading_data`."""
    packed = io.BytesIO()
    with TemporaryDirectory(prefix="booklook-export-") as folder:
        export_library(library, Path(folder), reader, include_reading_data=include_reading_data)
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted(Path(folder).iterdir()):
                archive.write(file, file.name)
    return packed.getvalue()
