"""The best clustering of the target with a source, and the best without."""

from dataclasses import dataclass
from functools import cache

from booklook.models.transfer.actl import choose_size
from booklook.models.transfer.codebook import Clustering, Codebook, Size
from booklook.models.transfer.separation import Separation
from booklook.models.transfer.settings import KscbtSettings
from booklook.models.transfer.source import Source
from booklook.models.transfer.validation import Attempt, Validation

STAGES = (6, 6, 6)  # passes; in all, as many as a source's codebook gets
STRONGER = 10  # times the source's weight, which is tried as well


@dataclass(frozen=True)
class Transfer:
    attempt: Attempt
    separation: Separation
    weight: float


def best_unaided(validation: Validation, settings: KscbtSettings) -> Attempt:
    @cache
    def attempt(size: Size) -> Attempt:
        """Later passes can learn noise, so each stage is judged."""
        clustering, attempts = Clustering.undecided(Codebook.graded(size, settings.seed), validation.domain), []
        for passes in STAGES:
            clustering = clustering.settled(validation.domain, passes)
            attempts.append(validation.judge(clustering))
        return min(attempts, key=lambda one: one.error)

    return attempt(choose_size(lambda size: attempt(size).error, lambda size: 0, settings.largest))


def best_transfer(validation: Validation, source: Source, settings: KscbtSettings) -> Transfer:
    def blended(separation: Separation, weight: float) -> Transfer:
        clustering = separation.blend(separation.target, validation.domain, weight)
        return Transfer(validation.judge(clustering), separation, weight)

    @cache
    def transfer(size: Size) -> Transfer:
        start = source.start(size, validation.domain)
        return blended(Separation.of(start, validation.domain, settings.threshold), settings.weight)

    best = transfer(choose_size(lambda size: transfer(size).attempt.error, source.error, settings.largest))
    return min(best, blended(best.separation, STRONGER * settings.weight), key=lambda one: one.attempt.error)
