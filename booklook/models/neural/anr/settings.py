from dataclasses import dataclass

from booklook.errors import BookLookError
from booklook.models.neural.base import NeuralSettings


@dataclass(frozen=True)
class AnrSettings(NeuralSettings):
    may_be_zero = ("seed", "dropout", "pretraining")
    vectors: str = ""  # a model on the Hugging Face hub, or a folder; without one the words start at random
    word_size: int = 64
    words: int = 50_000  # the most in the vocabulary
    length: int = 500  # of a document, in words
    aspects: int = 5
    aspect_size: int = 10
    coattention_size: int = 50
    window: int = 3
    dropout: float = 0.5
    rate: float = 0.002
    batch: int = 128
    pretraining: int = 10  # the most epochs for the aspects alone
    epochs: int = 25
    patience: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.window % 2 == 0:
            raise BookLookError(f"The setting window must be odd, to centre on a word, and you gave {self.window}.")
        if self.dropout >= 1:
            raise BookLookError(f"The setting dropout must be below 1, and you gave {self.dropout}.")
