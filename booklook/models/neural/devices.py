"""Where torch trains, and with which random numbers."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from booklook.errors import BookLookError


def choose_device(name: str | None) -> torch.device:
    """The named device, or else a GPU if there is one."""
    gpus = [f"cuda:{number}" for number in range(torch.cuda.device_count())]
    present = ["cuda", *gpus, "cpu"] if gpus else ["cpu"]
    if name is not None and name not in present:
        raise BookLookError(f"There is no device {name!r} here. Choose from: {', '.join(present)}.")
    return torch.device(name or present[0])


@contextmanager
def seeded(seed: int, device: torch.device) -> Iterator[None]:
    """Draw from `seed`, and leave the caller's random numbers as they were."""
    with torch.random.fork_rng([device] if device.type == "cuda" else []):
        torch.manual_seed(seed)
        yield
