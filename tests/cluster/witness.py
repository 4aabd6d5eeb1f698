"""Preloaded into each worker: it logs every batch, and dies with one in hand when a test has told it to."""

import inspect
import os
import signal
from functools import wraps
from pathlib import Path

from booklook.parcels import Parcel

FOLDER = Path.cwd()
run_unseen = inspect.unwrap(Parcel.run)  # Dask loads this file twice


@wraps(run_unseen)
def run(parcel, batch):
    log, fate = FOLDER / "batches", FOLDER / "dies-on-batch"
    with log.open("a") as file:
        print(len(batch), file=file)
    if fate.exists() and len(log.read_text().split()) == int(fate.read_text()):
        os.kill(os.getpid(), signal.SIGKILL)
    return run_unseen(parcel, batch)


Parcel.run = run
