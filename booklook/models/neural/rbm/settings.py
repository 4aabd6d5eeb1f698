from dataclasses import dataclass

from booklook.models.neural.base import NeuralSettings


@dataclass(frozen=True)
class RbmSettings(NeuralSettings):
    may_be_zero = ("seed", "ridge_per_rating")
    validation: float = 0.03
    hidden: int = 100
    visible: int = 20_000  # the most books that get a unit
    ridge: float = 45.0
    ridge_per_rating: float = 0.5
    read_ridge: float = 0.1
    rate: float = 0.005
    batch: int = 20_000  # ratings, in whole readers
    epochs: int = 100
    patience: int = 10
