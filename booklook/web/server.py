"""Listen, and answer until stopped."""

import os
import socket

import uvicorn
from fastapi import FastAPI

from booklook.errors import BookLookError

IDLE_SECONDS = 75  # longer than a proxy's minute, so that the proxy is the one to close a connection
GRACE_SECONDS = 30


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise BookLookError(f"Cannot listen on {host} port {port}: {cause}. Give another --host or --port.") from None


def http_server(app: FastAPI) -> uvicorn.Server:
    """There is no access log, which would record who asked for which book."""
    return uvicorn.Server(
        uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            access_log=False,
            log_config=None,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
    )
