"""Which volume a title is, from "Saga, Vol. II" to "Mort (Discworld, #4)". Titles arrive in lower case."""

import re

import pandas as pd

from booklook_loaders.columns import map_distinct, replace

CARDINALS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi"
SPELLED = {word: str(n) for words in (CARDINALS, ORDINALS, NUMERALS) for n, word in enumerate(words.split(), start=1)}

DIGITS = r"[0-9]+(?:\.[0-9]+)?"
IN_WORDS = "|".join(SPELLED)
BRACKETS = r"\s[(\[].*[)\]]\s*$"
VOLUME_WORD = r"\b(?:vol|volume|book|bk|part|pt|no|tome|band|bd)(?:\.\s*|\s+)#?"
LAST_VOLUME = rf"(?:\s#\s*|{VOLUME_WORD})({DIGITS}|{IN_WORDS})\s*$"
VOLUME_MARK = re.compile(
    rf"(?<![0-9])({DIGITS})(?![0-9]|st|nd|rd|th)"  # but not "2nd edition"
    rf"|{VOLUME_WORD}(?:the )?((?:{IN_WORDS}|[a-z]+teen|[a-z]+ty(?:[- ][a-z]+)?|[ivxl]+|[a-z])\b)"
    rf"|\b({IN_WORDS}|[0-9]+)(?:st|nd|rd|th)? (?:volume|book|part|series)\b(?!,? #?[0-9])"
    r"|(?<![\w'])([ivx]+)\)"
)
ANOTHER_WORK = re.compile(r"graphic novel|manga|notes\b|study guide|workbook|screenplay|box(?:ed)? set|omnibus")


def split_volume(titles: pd.Series, numbers: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Each title without its brackets and volume, and the volume that it and its number give; "" for none."""
    main = replace(titles, BRACKETS)
    stems = replace(main, rf"(\pL.*?){LAST_VOLUME}", r"\1")
    last = replace(main.where(main != stems), rf"^.*{LAST_VOLUME}", r"volume \1")
    brackets = replace(titles.where(titles != main), rf"^.*?({BRACKETS})", r"\1")
    tails = last.fillna("") + brackets.fillna("") + ";" + map_distinct(numbers, str).fillna("")
    return stems, map_distinct(tails, _volume)


def _volume(tail: str) -> str:
    """The distinct numbers in `tail`, in order, and any words that make it another work, such as a study guide."""
    words = (SPELLED.get(word, word) for word in map("".join, VOLUME_MARK.findall(tail)))
    marks = list(dict.fromkeys(str(float(word)) if re.fullmatch(DIGITS, word) else word for word in words))
    # A first volume is often printed without its number.
    return " ".join(([] if marks == ["1.0"] else marks) + ANOTHER_WORK.findall(tail))
