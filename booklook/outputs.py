"""Check where an answer is to be written, before the work begins."""

from pathlib import Path

from booklook.errors import BookLookError


def check_output(output: Path | None, *inputs: Path | None) -> None:
    """Refuse now what would fail after the work, or would overwrite the question with its answer."""
    if output is None:
        return
    if output.is_dir() or not output.parent.is_dir():
        raise BookLookError(f"{output} cannot be written. Name a file in a folder that exists.")
    if output.is_file() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise BookLookError(f"{output} is also the input. Write to another file.")
