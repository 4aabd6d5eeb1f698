PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint install install-dev

demo: install
	$(BIN)/booklook demo

# Two workers, each with one thread for arithmetic, as each also keeps a Neo4j busy.
test: install-dev
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: .venv/installed
install-dev: .venv/installed-dev

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# Compiling all of torch in advance would take longer than compiling the part that is used.
unexport PYTHONDONTWRITEBYTECODE
.venv/installed-dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --editable ".[cluster,dev,neural,notebook]"
	touch $@ .venv/installed
