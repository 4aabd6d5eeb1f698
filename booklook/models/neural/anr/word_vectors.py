"""The word vectors that training starts from: random, or a pretrained model's input embeddings."""

from pathlib import Path

import pandas as pd
import torch
from huggingface_hub import snapshot_download
from safetensors import SafetensorError, safe_open
from tokenizers import CompiledTokenizer, Tokenizer

from booklook.errors import BookLookError
from booklook.models.neural.anr.settings import AnrSettings
from booklook.progress import progress

FIRST_SPREAD = 0.1  # small enough for training to move a word further than it began
TOKENISER, WEIGHTS = "tokenizer.json", "model.safetensors"


def first_vectors(vocabulary: pd.Series, settings: AnrSettings) -> torch.Tensor:
    if settings.vectors:
        return FIRST_SPREAD * pretrained_vectors(settings.vectors, vocabulary, settings.word_size)
    return FIRST_SPREAD * torch.randn(len(vocabulary), settings.word_size)


def pretrained_vectors(source: str, vocabulary: pd.Series, size: int) -> torch.Tensor:
    """A row to each word, in at most `size` principal directions. A word of several pieces gets their mean."""
    with progress("Reading the word vectors"):
        folder = _folder(source)
        tokeniser = _tokeniser(folder / TOKENISER)
        table = _embeddings(folder / WEIGHTS, tokeniser.get_vocab_size())
        pieces = tokeniser.encode_batch(vocabulary.tolist(), add_special_tokens=False, padding=None)
        vectors = torch.stack([table[own.ids].sum(0) / max(len(own.ids), 1) for own in pieces])
        vectors -= vectors.mean(0)
        reduced = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:size].T
        return reduced / reduced.std().clamp(min=1e-9)


def _folder(source: str) -> Path:
    folder = Path(source).expanduser()
    if not folder.is_dir():
        try:
            folder = Path(snapshot_download(source, allow_patterns=[TOKENISER, WEIGHTS]))
        except (OSError, ValueError) as error:
            raise BookLookError(
                f"The word vectors {source!r} are no folder, and the Hugging Face hub did not give them "
                f"({type(error).__name__}). Check the name and the network, or leave the setting out."
            ) from None
    if missing := [name for name in (TOKENISER, WEIGHTS) if not (folder / name).is_file()]:
        raise BookLookError(f"The word vectors {source!r} lack {' and '.join(missing)}. Name a model that has both.")
    return folder


def _tokeniser(file: Path) -> CompiledTokenizer:
    try:
        return Tokenizer.from_file(file).compile()
    except ValueError as error:
        raise BookLookError(f"{file} is no tokeniser ({error}). Fetch it again.") from None


def _embeddings(file: Path, pieces: int) -> torch.Tensor:
    """Models name this matrix as they please, but it is their shortest with a row for every piece."""
    try:
        with safe_open(file, "pt") as weights:
            shapes = {name: weights.get_slice(name).get_shape() for name in weights.keys()}  # noqa: SIM118
            if tables := [(shape[0], name) for name, shape in shapes.items() if len(shape) == 2 and shape[0] >= pieces]:
                return weights.get_tensor(min(tables)[1]).float()
    except SafetensorError as error:
        raise BookLookError(f"{file} is damaged ({error}). Fetch it again.") from None
    raise BookLookError(f"{file} has no matrix with a row for each of the tokeniser's {pieces:,} pieces.")
