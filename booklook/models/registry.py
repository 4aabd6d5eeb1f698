"""Every model, by name. Each is imported when it is asked for, because some need libraries that are slow or absent."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from booklook.errors import BookLookError

if TYPE_CHECKING:
    from booklook.models.contract import Model

MODELS = {
    "hybrid": "hybrid.model:Hybrid",
    "popular": "popular:Popular",
    "bias": "bias:Bias",
    "friends": "friends:Friends",
    "squares": "squares:Squares",
    "svd": "svd:Svd",
    "ease": "ease:Ease",
    "als": "als:Als",
    "walk": "walk:Walk",
    "cbt": "transfer.cbt:Cbt",
    "kscbt": "transfer.kscbt:Kscbt",
    "ftn": "transfer.ftn:Ftn",
    "srack": "transfer.srack:Srack",
    "rbm": "neural.rbm.model:Rbm",
    "anr": "neural.anr.model:Anr",
}
NEURAL_EXTRA = ("torch", "safetensors", "tokenizers", "huggingface_hub")


def model_type(name: str) -> type[Model[Any]]:
    if name not in MODELS:
        raise BookLookError(f"There is no model {name!r}. Choose from: {', '.join(MODELS)}.")
    module, _, kind = MODELS[name].partition(":")
    try:
        return getattr(import_module(f"booklook.models.{module}"), kind)
    except ModuleNotFoundError as error:
        if error.name not in NEURAL_EXTRA:
            raise
        raise BookLookError(
            f'The model {name} needs {error.name}. In BookLook\'s folder, run: pip install ".[neural]"'
        ) from None
