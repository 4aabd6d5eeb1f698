"""ANR's aspect layer as the paper writes it: every use of a word is embedded and projected, one aspect at a time."""

import torch
from torch.nn import functional

from booklook.models.neural.anr.network import NEVER, AspectReader
from booklook.models.neural.anr.words import NO_WORD


class PlainAspectReader(AspectReader):
    def forward(self, documents: torch.Tensor) -> torch.Tensor:
        is_padding = (documents == NO_WORD)[..., None]
        embedded = functional.embedding(documents, self.vectors).masked_fill(is_padding, 0)
        sums = []
        for projection, keys in zip(self.projections, self.keys, strict=True):
            meanings, reach = embedded @ projection, len(keys) // 2
            windows = functional.pad(meanings, (0, 0, reach, reach)).unfold(1, len(keys), 1)
            logits = windows.mT.flatten(2) @ keys.reshape(-1, 1)
            sums.append(((logits + NEVER * is_padding).softmax(1) * meanings).sum(1))
        return torch.stack(sums, 1)
