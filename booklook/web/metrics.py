"""Counts and times for Prometheus. Their labels name routes, and never readers or books."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from booklook.web.backend import Backend

SECONDS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30)


class Metrics:
    def __init__(self, backend: Backend) -> None:
        self.registry = registry = CollectorRegistry()
        self.requests = Counter("booklook_requests", "Requests answered.", ["route", "status"], registry=registry)
        self.seconds = Histogram(
            "booklook_request_seconds", "Time to answer.", ["route"], registry=registry, buckets=SECONDS
        )
        is_up = Gauge("booklook_graph_up", "Whether Neo4j answers.", registry=registry)
        is_up.set_function(lambda: backend.is_up)
        has_model = Gauge("booklook_model_open", "Whether a trained model is open.", registry=registry)
        has_model.set_function(lambda: backend.service.model_name is not None)
        ProcessCollector(registry=registry)


class Measuring:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status = time.perf_counter(), 500

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        finally:
            route = f"{scope['method']} {scope['route'].path}" if "route" in scope else "none"
            self._metrics.requests.labels(route, status).inc()
            self._metrics.seconds.labels(route).observe(time.perf_counter() - began)
