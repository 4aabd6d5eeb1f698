"""An item's text as the filter sees it: numbered words, packed so that they can be stored with the item."""

import base64
import re
import unicodedata
import zlib

import numpy as np

WORD_NUMBERS = 2**16  # words are hashed, so a reader's filter has a bounded size and needs no vocabulary
MOST_WORDS = 300  # an item's opening tells its subject, and a thousand items stay quick to fetch
_LONGEST_TEXT = 20_000
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # in Chinese and Japanese, each character counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_NUMBER = np.dtype("<u2")


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def tokenise(text: str) -> str:
    """Each distinct word counts once. Stored items and filters depend on the numbering, so it must not change."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text[:_LONGEST_TEXT]).casefold())
    numbers = [zlib.crc32(word.encode()) % WORD_NUMBERS for word in list(dict.fromkeys(words))[:MOST_WORDS]]
    return base64.b64encode(np.array(numbers, _NUMBER).tobytes()).decode()


def word_numbers(tokens: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(tokens), _NUMBER)
