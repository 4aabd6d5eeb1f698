"""The first lines of a file, from which its kind is told before it is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from booklook_loaders import files, json_lines, parquet
from booklook_loaders.errors import InputError
from booklook_loaders.layout import Layout

PREVIEW_BYTES = 65_536
PREVIEW_LINES = 30
SEPARATORS = ",;\t|"

Kind = Literal["delimited", "parquet", "json"]


@dataclass(frozen=True)
class Match:
    """A file, the layout that it has, and where its table begins."""

    path: Path
    layout: Layout
    preamble: int  # lines above the table, such as a title
    is_marked: bool  # whether it gives its format away
    kind: Kind = "delimited"


@dataclass(frozen=True)
class Preview:
    path: Path
    lines: list[str]
    kind: Kind = "delimited"

    @classmethod
    def of(cls, path: Path) -> Preview:
        head = files.read_bytes(path, PREVIEW_BYTES)
        if head.startswith(files.PARQUET):
            return cls(path, [",".join(parquet.read_headers(path))], "parquet")
        if json_lines.is_json(head):
            return cls(path, [",".join(json_lines.read_fields(path))], "json")
        # The cut may fall inside a character.
        text = head.decode(files.find_encoding(head, path.name), errors="replace")
        return cls(path, re.split(r"\r\n|\r|\n", text)[:PREVIEW_LINES])

    def match(self, layouts: Sequence[Layout]) -> Match | None:
        """The line that names the most columns, under the first layout to fit; else a headerless file's first row."""
        best, best_fit = None, 0
        for number, line in enumerate(self.lines):
            headers = words_in(line)
            fits = ((layout, layout.fit(headers, self.path.name)) for layout in layouts if not layout.row)
            layout, fit = next((pair for pair in fits if pair[1]), (None, 0))
            if layout and fit > best_fit:
                best, best_fit = Match(self.path, layout, number, layout.is_marked(headers), self.kind), fit
        headerless = (
            Match(self.path, layout, number, is_marked=True)
            for number, line in enumerate(self.lines)
            for layout in layouts
            if layout.row and self.kind == "delimited" and re.fullmatch(layout.row, line.strip())
            if not (layout.starts_at_top and any(map(str.strip, self.lines[:number])))
        )
        return best or next(headerless, None)

    def mismatch(self, layout: Layout) -> InputError:
        """The error that says why this is not a file of `layout`."""
        lines = [line for line in self.lines if line.strip()] or [""]
        closest = max(lines, key=lambda line: len(layout.locate(words_in(line))))
        lacking = " or ".join(need.split("|")[0] for need in layout.lacks(words_in(closest)))
        header = ",".join(need.split("|")[0] for need in layout.needs.split())
        return InputError(
            f"{self.path.name} has no {lacking} column (it has {closest[:80]!r}); give it a header such as {header}"
        )


def words_in(line: str) -> list[str]:
    return [word.strip(' "') for word in re.split(f"[{SEPARATORS}]", line)]
