"""ACTL: choose a codebook's size, on the source and on the target."""

from collections.abc import Callable

from booklook.models.transfer.codebook import Size

SMALLEST = 4
LEAST_GAIN = 0.0005  # of an error; less is luck, and not worth twice the time


def choose_size(target_error: Callable[[Size], float], source_error: Callable[[Size], float], largest: int) -> Size:
    """Double the rows, the columns or both, whichever suits the target best, for as long as both errors fall."""
    size = min(SMALLEST, largest), min(SMALLEST, largest)
    while True:
        rows, columns = size
        steps = [
            step
            for step in [(2 * rows, columns), (rows, 2 * columns), (2 * rows, 2 * columns)]
            if max(step) <= largest
            and all(error(step) <= (1 - LEAST_GAIN) * error(size) for error in (source_error, target_error))
        ]
        if not steps:
            return size
        size = min(steps, key=target_error)
