"""No request gets a 500. For a longer search, set BOOKLOOK_FUZZ_EXAMPLES."""

import os

import pytest
import schemathesis
from fastapi import FastAPI
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from booklook.web import pages

EXAMPLES = int(os.environ.get("BOOKLOOK_FUZZ_EXAMPLES", 5))
# Random ids name nothing, and would get no further than a 404.
REAL = {"reader": "ann", "book": "mill", "friend": "bob", "member": ["bob"], "love": ["emma"], "hate": [], "among": []}
REAL |= {"tag": [], "not_tag": [], "since": []}
DELETIONS = ("/api/reader", "/forget")


def pages_description():
    app = FastAPI()
    app.include_router(pages.router)
    return app.openapi()


@pytest.mark.parametrize("part", ["api", "pages"])
def test_schemathesis_finds_no_server_error(club, part):
    description = club.nobody.read("/openapi.json") if part == "api" else pages_description()
    checks = [not_a_server_error, *([status_code_conformance, response_schema_conformance] if part == "api" else [])]
    for result in schemathesis.openapi.from_dict(description).get_all_operations():
        fuzz(club, result.ok(), checks)


def fuzz(club, operation, checks):
    is_for_reader = operation.path.startswith("/feeds")  # the operator would get only 403
    client = club.reader(REAL["reader"]) if is_for_reader else club.operator
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.booleans())
    def send(case, is_random):
        if not is_random and operation.path not in DELETIONS:
            case.query = (case.query or {}) | REAL
            if isinstance(case.body, dict) and "book" in case.body:
                case.body["book"] = REAL["book"]
        headers = {"Authorization": client.headers["Authorization"]}
        case.call_and_validate(club.url, headers=headers, checks=checks, timeout=60)

    send()
