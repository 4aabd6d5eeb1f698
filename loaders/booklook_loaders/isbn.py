"""ISBNs and their spellings. The canonical one has only digits and a capital X, and keeps its length."""

import re
import unicodedata

SHAPE = r"[0-9]{9}[0-9X]|97[89][0-9]{10}"
SHORTEST_UNPADDED = 7


def canonical(text: str) -> str | None:
    """`text` without label or punctuation, if it has an ISBN's shape. A wrong check digit is let through."""
    bare = _bare(text)
    return bare if re.fullmatch(SHAPE, bare) else None


def restore(text: str) -> str | None:
    """As `canonical`, but also for an ISBN that lost its leading zeros by being stored as a number."""
    bare = _bare(text.removesuffix(".0"))
    padded = canonical(bare.zfill(10))
    is_whole = len(bare) >= 10
    return padded if padded and (is_whole or (len(bare) >= SHORTEST_UNPADDED and _is_valid(padded))) else None


def spellings(text: str) -> list[str]:
    """The forms under which a typed ISBN may be stored: canonical, then its other length. Empty if it isn't one."""
    isbn = canonical(text)
    if isbn is None:
        return []
    if not _is_valid(isbn) or (len(isbn) == 13 and isbn.startswith("979")):
        return [isbn]
    body = f"978{isbn[:9]}" if len(isbn) == 10 else isbn[3:12]
    return [isbn, body + _check_digit(body)]


def _bare(text: str) -> str:
    return re.sub(r"^ISBN(-?1[03](?=[: ]))?|[\W_]", "", unicodedata.normalize("NFKC", text).strip().upper())


def _is_valid(isbn: str) -> bool:
    return isbn[-1] == _check_digit(isbn[:-1])


def _check_digit(body: str) -> str:
    if len(body) == 9:
        return "0123456789X"[sum(place * int(digit) for place, digit in enumerate(body, start=1)) % 11]
    return str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(body)) % 10)
