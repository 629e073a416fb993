PYTHON ?= python3
BIN := .venv/bin

# With it set, every process that the tests start would compile all the sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint format translations screenshots simulate bench windows windows-check

run: .venv/installed
	@$(BIN)/smena serve --demo $(ARGS)

test: .venv/installed-dev node_modules
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	node_modules/.bin/biome ci --error-on-warnings
	npm run --silent typecheck
	node tests/compat/lint.js
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-dev node_modules
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	node_modules/.bin/biome check --write

translations: .venv/installed-dev
	$(BIN)/python -m tests.tools.catalogue $(ARGS)

screenshots: .venv/installed-dev
	$(BIN)/python -m tests.tools.screenshots

simulate: .venv/installed-dev
	$(BIN)/python -m tests.simulator $(ARGS)

# To measure an earlier Smena in the same run: make bench ARGS="--against REVISION"
bench: .venv/installed-dev node_modules
	$(BIN)/python -m tests.bench $(ARGS)

windows: .venv/installed-dev
	$(BIN)/python -m windows.recipe

windows-check: windows
	$(BIN)/pytest -s tests/windows/under_wine.py $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Smena needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# The stamps keep later starts off the network.
.venv/installed: pyproject.toml package.json | $(BIN)/python
	@echo "Installing Smena into .venv. This needs the internet, once."
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml package.json | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed

node_modules: package.json
	npm install --no-audit --no-fund
	@touch $@
