"""A title in its parts. They are cut from the same keys as in works.py."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from booklook_loaders.columns import matches, replace
from booklook_loaders.series import series_in
from booklook_loaders.spelling import plain_phrase
from booklook_loaders.volumes import ANOTHER_WORK, BRACKETS, DIGITS, IN_WORDS, LAST_VOLUME, VOLUME_WORD, split_volume
from booklook_loaders.works import VAGUE, fold, title_key

MARKUP = r"</?[a-z]+>"
LAST_ARTICLE = r", (the|an?)$"
PLACE_IN_WORDS = r"[:,] being the \w+ part of [^(]*\w"
DATE = r"^([0-9]+/[0-9]+/)[0-9]{2}([0-9]{2})$"  # what a spreadsheet makes of "11/22/63"
# Editions of a classic add and drop these, as in "The Adventures of Huckleberry Finn".
FORMULA = re.compile(r"^(strange case|(life and )?adventures|tragical history|tragedy) of ")
ALTERNATIVE = r"[,;:] or[,:]? | or[,:] "
BREAK = ALTERNATIVE + r"|:| [-\x{2013}]+ |\x{2014}"
# As in "Fables, Vol. 8: Wolves". It is moved to the end, where volumes are looked for.
INNER_VOLUME = rf"^([^(]+?),? ({VOLUME_WORD}(?:{DIGITS}|{IN_WORDS}))(?::| ?- )([^(]+?)(\s+[(\[].*)?$"
PART = rf"\b(?:part|pt)\.? ?(?:{DIGITS}|{IN_WORDS})\b|\b(?:first|second) part\b"
UNITS = {"#": "issue", "no": "issue", "book": "book", "bk": "book", "vol": "volume", "volume": "volume"}
SERIES_WORDS = r" (series|saga|trilogy|chronicles|cycle|quartet|mysteries|novels|sequence)$"
OF_AN_EDITION = re.compile(
    r"(?!.*complete)(.*\b(edition|translation|classics?)|(the )?(illustrated|annotated|unabridged|movie tie in)|roman"
    r"|an? (\w+ ){0,4}(novel|mystery|thriller|romance|memoir)|a novel (of|in) .*|book \w+ (of|in) .*)"
)
ADAPTED = r"\b(?:graphic|manga|comics?|marvel illustrated|adapt\w+|abridged|retold|young (?:reader|adult)s? edition)\b"
DERIVED_IN_BRACKETS = re.compile(f"{ADAPTED}|{ANOTHER_WORK.pattern}")
DERIVED = re.compile(
    rf"{ADAPTED}|\b(?:summary|analysis|companion|workbook|(?:cliffs?|spark|york|study) ?notes|cookbook|colou?ring"
    r"|(?:study|reader|reading|teacher|official|ultimate|illustrated|movie|fan)s? guide|journal$|calendar"
    r"|sidekick|takeaways|key (?:ideas|insights)|conversation starters|discussion (?:questions|prompts|guide)|quiz"
    r"|trivia|casebook|lesson plans?|teaching (?:unit|guide)|critical (?:study|essays|guide)|literature (?:guide|kit)"
    r"|(?:the|a) (?:stage )?(?:play|musical)(?:$| in| based)|(?:radio|audio) (?:play|drama)|dramati[sz]\w+"
    r"|screenplay|script|sampler|preview|excerpt|bonus|deleted scenes|epilogue|prologue|prequel|sequel"
    r"|novella|short story|box(?:ed)? ?set|omnibus|collection|bundle|trilogy|complete (?:series|saga)|books [0-9]+)\b"
)


@dataclass(frozen=True)
class Title:
    main: str  # empty if the title is missing or vague
    subtitle: str  # empty if it only describes the edition
    whole: str  # the two together
    without_formula: str  # the whole, without "The Adventures of" or the like
    hero: str  # "Percy Jackson" of "Percy Jackson and the Lightning Thief"; else empty
    adventure: str  # and the rest of it
    subtitle_words: frozenset[str]  # but for the short ones
    subtitle_describes: bool  # as "How I Did It" does, while "Secret History" may name a sequel
    subtitle_names_volume: bool  # as in "Fables, Vol. 8: Wolves"
    kinds: frozenset[str]  # the words that mark a derived work, such as a study guide or a box set
    series: str
    volume: str  # empty for the first
    is_numbered: bool  # whether the volume is part of the title, as in a manga
    unit: str  # what such a title counts, if it says: a comic's issues, volumes and books all begin at 1

    @property
    def names_its_series(self) -> bool:
        return bool(self.main) and self.series.startswith(self.main)

    @property
    def is_novella(self) -> bool:
        """Whether it stands between two volumes, as #2.5 does."""
        return bool(re.fullmatch(r"[0-9]+\.[1-9][0-9]*", self.volume))

    @property
    def needs_volume(self) -> bool:
        """Whether other volumes may have this title too."""
        return self.is_numbered or (self.names_its_series and self.series.startswith(self.whole))


class _Parts(NamedTuple):
    """As whole columns, and then for each title."""

    main: Any
    subtitle: Any
    is_alternative: Any
    brackets: Any
    series: Any
    volume: Any
    numbering: Any
    is_numbered: Any
    subtitle_names_volume: Any
    is_part: Any


def parse_titles(titles: pd.Series, series: pd.Series, numbers: pd.Series) -> list[Title]:
    """`series` and `numbers` are what is known apart from the titles."""
    titles = titles.fillna("")
    titled = series_in(titles)
    series, numbers = series.fillna(titled["series"]), numbers.fillna(titled["number"])
    written = replace(replace(fold(titles), f"{MARKUP}|{LAST_ARTICLE}|{PLACE_IN_WORDS}"), DATE, r"\1\2")
    folded = replace(written, INNER_VOLUME, r"\1:\3 \2\4")
    bare = replace(folded, BRACKETS)
    brackets = replace(folded.where(folded != bare, ""), rf"^.*?({BRACKETS})", r"\1")
    # Brackets that give a plain place in a series say nothing more about the volume.
    placed = titled["number"].notna() & ~matches(brackets, PART)
    stems, volumes = split_volume(bare.where(placed, folded), numbers)
    mains = replace(stems, rf"(?s)({BREAK}).*")
    subtitles = replace(stems.where(mains != stems, ""), rf"(?s)^.*?({BREAK})")
    parts = _Parts(
        main=title_key(mains).mask(matches(title_key(stems), VAGUE), ""),
        subtitle=replace(subtitles.str.replace("&", " and "), r"['\x{2019}]"),
        is_alternative=matches(stems, ALTERNATIVE),
        brackets=brackets,
        series=series_keys(series),
        volume=volumes,
        numbering=replace(bare.where(stems != bare, ""), rf"(?s)^.*({LAST_VOLUME})", r"\1"),
        is_numbered=(stems != bare) | (~placed & (volumes != "") & (titled["series"].notna() | numbers.isna())),
        subtitle_names_volume=folded != written,
        is_part=matches(folded, PART),
    )
    return [_title(_Parts(*row)) for row in zip(*(column.tolist() for column in parts), strict=True)]


def series_keys(names: pd.Series) -> pd.Series:
    """What "The Farseer Trilogy" and "Farseer" have in common."""
    return replace(title_key(fold(names.fillna(""))), SERIES_WORDS)


def _title(parts: _Parts) -> Title:
    main, subtitle = parts.main, " ".join(re.findall(r"\w+", parts.subtitle))
    kinds = DERIVED_IN_BRACKETS.findall(parts.brackets) + DERIVED.findall(f"{main} {subtitle}".strip())
    describes = subtitle.removeprefix("the ").count(" ") >= 2 or subtitle.startswith(("a ", "an "))
    # A comic's collected edition numbers its volumes afresh.
    is_of_edition = OF_AN_EDITION.fullmatch(subtitle) and not (parts.numbering and subtitle.endswith("edition"))
    subtitle = "" if is_of_edition else re.sub("^(the|an?) ", "", subtitle)
    whole = f"{main} {subtitle}".strip()
    hero, _, adventure = whole.rpartition(" and the ")
    return Title(
        main=plain_phrase(main),
        subtitle=plain_phrase(subtitle),
        whole=plain_phrase(whole),
        without_formula=plain_phrase(FORMULA.sub("", whole)),
        hero=plain_phrase(hero),
        adventure=plain_phrase(adventure) if hero else "",
        subtitle_words=frozenset(word for word in subtitle.split() if len(word) > 2) - {"the", "and", "for"},
        subtitle_describes=describes or parts.is_alternative,
        subtitle_names_volume=parts.subtitle_names_volume,
        kinds=frozenset(kinds + ["part"] * parts.is_part),
        series=plain_phrase(parts.series),
        volume=parts.volume,
        is_numbered=parts.is_numbered,
        unit=UNITS.get(re.split(r"(?<=#)|[. ]", parts.numbering.strip())[0], ""),
    )
