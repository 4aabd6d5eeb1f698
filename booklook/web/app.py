"""Put the API and the pages together, behind the gate."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.staticfiles import StaticFiles

from booklook.web import api, pages
from booklook.web.backend import Backend
from booklook.web.doorkeeper import Doorkeeper
from booklook.web.gate import Gate
from booklook.web.headers import SecurityHeaders
from booklook.web.metrics import Measuring, Metrics
from booklook.web.notices import NoticeStore
from booklook.web.problems import HANDLED, refusal
from booklook.web.site import LOOPBACK_NAMES, Site
from booklook.web.write_limit import create_write_limit


def create_app(backend: Backend, site: Site, operator_token: str) -> FastAPI:
    doorkeeper, metrics = Doorkeeper(backend, site, operator_token), Metrics(backend)
    app = FastAPI(
        title="BookLook",
        version=version("booklook"),
        summary="What to read next, from what readers love and hate.",
        docs_url=None,  # both viewers load scripts from other hosts
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        dependencies=[create_write_limit()],
        exception_handlers=dict.fromkeys(HANDLED, refusal),
        middleware=[
            Middleware(Measuring, metrics),
            Middleware(SecurityHeaders),
            Middleware(TrustedHostMiddleware, [site.host, *LOOPBACK_NAMES], www_redirect=False),
            Middleware(Gate, backend, site, doorkeeper),
        ],
    )
    app.state.backend, app.state.site, app.state.doorkeeper, app.state.metrics = backend, site, doorkeeper, metrics
    app.state.notices = NoticeStore()
    app.include_router(api.router)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("booklook.web", "static")]))
    app.openapi_schema = api.with_token_scheme(app.openapi())
    return app
