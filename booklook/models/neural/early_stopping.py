from collections.abc import Callable
from copy import deepcopy

import torch

from booklook.progress import progress


def train_until_stale(
    task: str,
    network: torch.nn.Module,
    run_epoch: Callable[[], None],
    validation_error: Callable[[], float],
    epochs: int,
    patience: int,
) -> int:
    """Leave the network as it was at its least validation error, and say after how many epochs that was."""

    def judge() -> float:
        network.eval()
        with torch.no_grad():
            return validation_error()

    least_error, best_epoch, best_state = judge(), 0, deepcopy(network.state_dict())
    with progress(task, epochs) as advance:
        for epoch in range(1, epochs + 1):
            network.train()
            run_epoch()
            advance(1)
            if (error := judge()) < least_error:
                least_error, best_epoch, best_state = error, epoch, deepcopy(network.state_dict())
            elif epoch - best_epoch >= patience:
                break
    network.load_state_dict(best_state)
    return best_epoch
