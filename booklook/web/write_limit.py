"""Limit the threads that wait for the library's write lock, so that reads are answered while an export holds it."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import Depends, Request, params

from booklook.web.gate import SAFE_METHODS
from booklook.web.limits import COSTLY_PATHS

MAX_CONCURRENT_WRITES = 20  # half of the thread pool; further requests wait without a thread


def create_write_limit() -> params.Depends:
    """Return a dependency for every route. FastAPI reads the body first, so a slow sender holds no slot."""
    semaphore = asyncio.Semaphore(MAX_CONCURRENT_WRITES)

    async def limit_writes(request: Request) -> AsyncIterator[None]:
        if request.method in SAFE_METHODS and request.scope["path"] not in COSTLY_PATHS:  # a download takes the lock
            yield
        else:
            async with semaphore:
                yield

    return Depends(limit_writes, scope="function")
