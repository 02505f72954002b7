PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest --numprocesses 3 --dist loadgroup --no-loadscope-reorder

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test thorough quick windows bench lint messages

run:
	@exec $(PYTHON) run.py $(ARGS)

test: lint
	@sh tests/install-programs.sh
	$(PYTEST) -m 'not thorough' $(ARGS)

thorough: .venv/.dev
	@sh tests/install-programs.sh
	$(PYTEST) -m thorough $(ARGS)

quick: .venv/.dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --quiet -m 'not slow' \
		tests/engine tests/analytics tests/tournaments $(ARGS)

windows:
	sh tests/windows/wine.sh $(ARGS)

bench: .venv/.dev
	$(INSTALL) -e '.[bench]'
	@sh tests/install-programs.sh
	@for file in benchmarks/[a-z]*.py; do \
		name=$$(basename $$file .py); printf '\n== %s\n' $$name; \
		$(BIN)/python -m benchmarks.$$name || exit; \
	done

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: .venv/.dev
	$(BIN)/python -m tests.catalogue

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Doublesix needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run
