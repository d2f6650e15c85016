PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint format bench docs clean

run: .venv/.run
	@$(BIN)/muster $(ARGS)

# Many tests start the program, which is slow where Python is told to write no bytecode.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only -q .
	$(BIN)/ruff format -q .

BENCHES := speed pools worst library forecast readers battlefield pages

# A part that misses a target does not stop the others.
bench: .venv/.dev
	$(BIN)/python -m compileall -q tracker bench
	@missed=0; for part in $(BENCHES); do \
		$(BIN)/python -m bench.$$part $$([ $$part = speed ] && echo '$(ARGS)') || missed=1; \
	done; exit $$missed

docs: .venv/.dev
	$(BIN)/python -m docs.generate

clean:
	rm -rf .venv

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Muster needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.run
