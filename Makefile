PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Neighbouring tests stay in one process, since they share what it has built and cached.
PYTEST := $(BIN)/python -m pytest -q -n auto --maxprocesses 8 --dist worksteal

.PHONY: run test test-slow test-postgresql lint pins

# For example: make run ARGS=--lan
run: .venv/.installed
	@exec $(BIN)/python manage.py serve $(ARGS)

test: .venv/.installed-dev
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/.installed-dev
	$(PYTEST) -m slow $(ARGS)

test-postgresql: .venv/.installed-dev
	$(BIN)/python -m tests.services.servers $(PYTEST) -m postgresql $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Needs uv. It keeps the pins that still fit, unless you add ARGS=--upgrade.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
	  --no-annotate --custom-compile-command "make pins" --output-file constraints.txt $(ARGS)

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Throwdown needs Python 3.11 or newer. Name one like this: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(PIP) -e .
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(PIP) -e '.[dev]'
	@touch $@
