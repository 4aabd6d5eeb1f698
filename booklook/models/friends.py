"""What the reader's friends love and hate, trusting most those who agree with the reader."""

from dataclasses import dataclass

import numpy as np

from booklook.features.friends import friends_vote, friends_votes
from booklook.models.candidates import Shortlist, best_books
from booklook.models.contract import Model
from booklook.models.popular import PopularSettings, love_rates
from booklook.numerics.bars import Bars
from booklook.snapshot import Pairs, Queries


@dataclass(frozen=True)
class FriendsSettings(PopularSettings):
    weight: float = 0.15  # the most that friends can add to a book's love rate, or take from it


class Friends(Model[FriendsSettings]):
    name = "friends"
    settings_type = FriendsSettings

    def _prepare(self) -> None:
        self._love_rates = love_rates(self.snapshot, self.settings.shrinkage)

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self._love_rates.of_pairs(queries, pairs) + self.settings.weight * np.tanh(friends_vote(queries, pairs))

    def shortlist(self, queries: Queries, barred: Bars, size: int) -> Shortlist:
        return best_books(self.snapshot, friends_votes(queries), barred, size)
