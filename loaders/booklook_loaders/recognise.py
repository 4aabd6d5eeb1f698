"""Which format a file or folder is in, and which file plays which part."""

from pathlib import Path

from booklook_loaders import amazon, book_crossing, generic, goodbooks, movielens, yelp
from booklook_loaders.errors import InputError
from booklook_loaders.format import Format
from booklook_loaders.layout import Layout
from booklook_loaders.personal.services import service_of
from booklook_loaders.preview import Match, Preview, words_in

# A known format is chosen only when a file bears its mark. Anything else is generic.
KNOWN_FORMATS = (book_crossing.FORMAT, goodbooks.FORMAT, movielens.FORMAT, amazon.FORMAT, yelp.FORMAT)
REVIEWS = (amazon.EARLY_REVIEWS, amazon.LATE_REVIEWS, yelp.REVIEWS)


def recognise(paths: list[Path], origin: Path) -> tuple[Format, list[Match]]:
    """The format of `paths`, which are the files of `origin`, and one file for each role that they fill."""
    previews: dict[Path, Preview] = {}
    unreadable: dict[Path, InputError] = {}
    for path in paths:
        try:
            previews[path] = Preview.of(path)
        except InputError as error:
            unreadable[path] = error

    _refuse_personal(list(previews.values()), origin)
    readings = [(known, _matches(known, previews)) for known in KNOWN_FORMATS]
    readings = [(known, found) for known, found in readings if any(match.is_marked for match in found.values())]
    readings.append((generic.FORMAT, _matches(generic.FORMAT, previews)))
    # Ratings decide, so one's own ratings of Book-Crossing's books stay generic.
    chosen, found = max(readings, key=lambda reading: any(m.layout.role == "ratings" for m in reading[1].values()))

    # A stray file is passed over, but not one that is evidently meant to be loaded.
    for path in paths:
        expected = [layout for layout in chosen.layouts if layout.is_named(path.name)]
        if path in unreadable and (expected or len(paths) == 1):
            raise unreadable[path]
        lacks_ratings = generic.RATINGS.is_named(path.name) and path in found and found[path].layout.role != "ratings"
        if lacks_ratings or (path not in found and (expected or len(paths) == 1)):
            raise previews[path].mismatch(_intended(previews[path], expected))
    if not found:
        raise InputError(f"{origin} holds no file of ratings, books, readers or friends; add a ratings.csv")
    roles = dict.fromkeys(match.layout.role for match in found.values())
    return chosen, [_choose([match for match in found.values() if match.layout.role == role]) for role in roles]


def _intended(preview: Preview, expected: list[Layout]) -> Layout:
    """The layout that a file which fits none was probably meant to have, by its name or else by its mark."""
    marked = [layout for layout in REVIEWS if layout.is_marked(words_in(preview.lines[0]))]
    return next((layout for layout in expected + marked if layout.needs), generic.RATINGS)


def _refuse_personal(previews: list[Preview], origin: Path) -> None:
    """One person's export looks like a generic file of books, and its shelves would be lost."""
    if any(generic.RATINGS.is_named(preview.path.name) for preview in previews) and origin.is_dir():
        return
    for preview in previews:
        if (service := service_of(preview)) and not preview.match([generic.RATINGS]):
            reader = "" if origin.is_dir() else " --reader ID"
            raise InputError(
                f"{preview.path.name} is one reader's {service.name} export; run `booklook import {origin}{reader}`"
            )


def _matches(candidate: Format, previews: dict[Path, Preview]) -> dict[Path, Match]:
    return {path: match for path, preview in previews.items() if (match := preview.match(candidate.layouts))}


def _choose(rivals: list[Match]) -> Match:
    """Of several files that could play one part, such as u.data and its splits, the one with the usual name."""
    finalists = [match for match in rivals if match.layout.is_named(match.path.name)] or rivals
    if len(finalists) > 1:
        first, second, *_ = finalists
        raise InputError(
            f"{first.path.name} and {second.path.name} both hold {first.layout.role}; "
            "load one at a time, or move one out of the folder"
        )
    return finalists[0]
