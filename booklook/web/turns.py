"""Work that needs the library's rebuild lock waits here, where waiting takes none of the server's few threads."""

import asyncio
from collections.abc import AsyncIterator, Callable

from fastapi import Depends, HTTPException, Request
from starlette.concurrency import run_in_threadpool

LONGEST_QUEUE = 10  # requests, with the one at work


class Turns:
    def __init__(self) -> None:
        self.lock, self.requests = asyncio.Lock(), 0

    async def run(self, work: Callable[..., object], *arguments: object) -> None:
        """For a background task, which is never refused."""
        async with self.lock:
            await run_in_threadpool(work, *arguments)


async def _turn(request: Request) -> AsyncIterator[None]:
    """FastAPI has read the body by now, so a slow sender holds up nobody."""
    turns: Turns = request.state.turns
    if turns.requests >= LONGEST_QUEUE:
        advice = f"{LONGEST_QUEUE} uploads and deletions are waiting already. Try again in a minute."
        raise HTTPException(503, advice, {"Retry-After": "60"})
    turns.requests += 1
    try:
        async with turns.lock:
            yield
    finally:
        turns.requests -= 1


IN_TURN = [Depends(_turn, scope="function")]
