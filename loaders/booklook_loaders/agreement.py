"""How well the title that a reader gives agrees with a known one."""

from enum import IntEnum

from booklook_loaders.titles import Title

# A subtitle may say this of the book itself: "The Second Life: An Eclipse Novella" is "The Second Life".
FORMS = frozenset({"novella", "short story", "collection", "comics", "cookbook"})
SERIES_LETTERS = 4  # editions vary the name of a series, but seldom its beginning


class Agreement(IntEnum):
    NONE = 0
    IN_PART = 1  # one has a subtitle, or a heading, that the other lacks
    BUT_FOR_VOLUME = 2  # the reader names no volume, and the known book is a later one or a set
    WHOLE = 3


def compare(wanted: Title, known: Title) -> Agreement:
    if not (wanted.main and known.main and _are_of_a_kind(wanted, known)):
        return Agreement.NONE
    if wanted.unit and known.unit and wanted.unit != known.unit:
        return Agreement.NONE
    if wanted.whole != known.whole:
        return Agreement.IN_PART if _agree_in_part(wanted, known) else Agreement.NONE
    if not volumes_differ(wanted, known):
        return Agreement.WHOLE
    # Some services seldom name a series. A set of volumes has a number in its brackets, but is no volume itself.
    is_plain = not (wanted.series or wanted.is_numbered)
    is_set_or_sequel = bool(known.series) and (" " in known.volume or not known.is_numbered)
    return Agreement.BUT_FOR_VOLUME if is_plain and is_set_or_sequel else Agreement.NONE


def are_described_twice(one: Title, other: Title) -> bool:
    """Whether the titles differ only in how a subtitle describes the book, as British and American ones often do."""
    is_plain = all(
        title.subtitle and title.subtitle_describes and not (title.series or title.is_numbered)
        for title in (one, other)
    )
    return is_plain and one.main == other.main and one.kinds == other.kinds


def volumes_differ(one: Title, other: Title) -> bool:
    """Series get renumbered, so a number counts only where the title alone does not name the book."""
    return one.volume != other.volume and (one.needs_volume or other.needs_volume)


def places_differ(one: Title, other: Title) -> bool:
    return bool(one.series and other.series) and one.volume != other.volume


def _are_of_a_kind(wanted: Title, known: Title) -> bool:
    if wanted.kinds == known.kinds:
        return True
    is_only_the_form = wanted.kinds ^ known.kinds <= FORMS and wanted.main == known.main and not known.names_its_series
    return is_only_the_form and bool(known.is_novella or (known.subtitle and not wanted.subtitle))


def _agree_in_part(wanted: Title, known: Title) -> bool:
    if volumes_differ(wanted, known) or places_differ(wanted, known):
        return False
    short, long = sorted((wanted, known), key=lambda title: len(title.whole))
    if short.whole == long.without_formula:
        return not (short.series or long.series)
    if long.hero and short.whole == long.adventure:
        return short.series.startswith(long.hero)
    if short.main != long.main:  # "Mistborn: The Final Empire" and "The Final Empire"
        is_series = any(name.startswith(short.main) for name in (short.series, long.series, long.main))
        return short.whole == long.subtitle and not is_series
    if not long.subtitle.startswith(short.subtitle):  # translations name the volumes of a manga differently
        is_one_series = bool(short.series) and short.series == long.series
        return is_one_series and short.subtitle_names_volume and long.subtitle_names_volume
    if short.is_numbered or long.subtitle_names_volume:  # "Fables, Vol. 8" and "Fables, Vol. 8: Wolves"
        return short.is_numbered and long.subtitle_names_volume
    if short.names_its_series:  # what follows the name of a series names another volume, unless a number denies it
        return bool(long.series) or long.is_numbered
    if long.names_its_series:
        return short.volume == long.volume
    return not (_may_be_spin_off(long, short) if long is wanted else long.is_numbered)


def _may_be_spin_off(title: Title, known: Title) -> bool:
    """One is often called after the book that began a series, with a few words of its own."""
    if title.subtitle_describes or title.series or not known.series or known.volume:
        return False
    return title.subtitle[:SERIES_LETTERS] not in known.series
