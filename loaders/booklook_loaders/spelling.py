"""What the spellings of one word have in common: Colour and Color, Ilyich and Ilych, Nesbø and Nesbo, Seven and 7."""

import re
from functools import lru_cache

from booklook_loaders.volumes import CARDINALS

# These letters have no decomposition, so folding leaves their strokes on.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"})
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SAME_WORDS = {
    **{word: str(number) for number, word in enumerate(CARDINALS.split(), start=1)},
    **{word: str(10 * number) for number, word in enumerate(TENS.split(), start=2)},
    "hundred": "00",  # words are joined, so "one hundred" becomes 100
    "thousand": "000",
    "mister": "mr",
    "doctor": "dr",
    "saint": "st",
    "grey": "gray",
    "versus": "vs",
}
VARIES = re.compile(r"(?![ivxlc]+$)[a-z]{5,}")  # a shorter word, or a numeral, is another one if a letter changes
VARIATIONS = [
    (re.compile(pattern), plain)
    for pattern, plain in [("y", "i"), ("oie", "oe"), ("our", "or"), ("tre(?=s?$)", "ter"), (r"(.)\1", r"\1")]
]
DOUBLED = re.compile(r"([^\Wivx0-9])\1")  # but not in a numeral
# What a lossy encoding leaves of an accented letter. At the end of a title's word, "?" is only punctuation.
LOST_LETTER = r"\x{fffd}|\?\pL"
WORD = re.compile(r"[\w?\ufffd]+")
GAP = re.compile(r"[?\ufffd]+")
MOST_GAPS = 6  # each one doubles the ways in which a word might fit


@lru_cache(maxsize=1 << 16)
def plain_word(word: str) -> str:
    """`word` is folded."""
    word = word.translate(PLAIN_LETTERS)
    if word in SAME_WORDS or not VARIES.fullmatch(word):
        return SAME_WORDS.get(word, word)
    for pattern, plain in VARIATIONS:
        word = pattern.sub(plain, word)
    return word


@lru_cache(maxsize=1 << 10)
def plain_phrase(words: str) -> str:
    """Without spaces, which makes one of "Night-Time" and "Nighttime", or "the", which editions add and drop."""
    return DOUBLED.sub(r"\1", "".join(plain_word(word) for word in words.split() if word != "the") or words)


def restore_letters(text: str, known: str) -> str:
    """Turn "Bront?" into "Brontë", if just one word in `known` fits."""

    def restore(word: re.Match[str]) -> str:
        pattern, gaps = GAP.subn(lambda _: r"[^\W\x00-\x7f]{1,2}", word[0])
        fitting = set(re.findall(rf"\b{pattern}\b", known)) if 0 < gaps <= MOST_GAPS else set()
        return str(fitting.pop()) if len(fitting) == 1 else word[0]

    return WORD.sub(restore, text)
