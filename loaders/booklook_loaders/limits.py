"""How large an input may be. The feed reader and the web server each have a `limits.py` too."""

from typing import NamedTuple

MB, GB = 2**20, 2**30


class Limit(NamedTuple):
    """For one file, once it is unpacked."""

    kind: str
    bytes: int
    lines: int


LOAD = Limit("a file to load", 64 * GB, 1_000_000_000)  # 200 million dated ratings take 5 to 20 GB
QUESTIONS = Limit("a file of readers, books or pairs", 4 * GB, 100_000_000)
PERSONAL_EXPORT = Limit("one reader's export", 200 * MB, 1_000_000)
VISIT_LOG = Limit("a log of visits", 1 * GB, 10_000_000)
MANIFEST = Limit("an export's manifest", 1 * MB, 10_000)
LARGEST_STATISTICS = 200 * MB  # KOReader's; a page a minute for eight hours a day would take twenty years to fill it

MEMORY_FOR_EACH_BYTE = 3  # the least that it takes to read a table whole
MOST_COLUMNS = 1000
LONGEST_ROW = 16 * MB
LONGEST_PROSE = 250_000  # characters in a review or a description
LONGEST_CELL = 10_000  # characters in any other cell
LONGEST_NAME = 900  # characters in a reader's own title or author cell; names are indexed, which limits their length
