PYTHON ?= python3
JOBS ?= 2
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses $(JOBS) --dist worksteal
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt
IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'

.PHONY: run quick test lint lint-scripts interface test-postgres test-windows bench bench-kills bench-evenings screenshots catalogues

run: .venv/installed
	@$(BIN)/commit-scorekeeper serve $(ARGS)

quick: lint
	$(PYTEST) -m "not slow" --hypothesis-profile quick tests/rules tests/pages tests/phone $(ARGS)

test: lint
	$(PYTEST) $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	COMMIT_SECRET_KEY=unused $(BIN)/mypy
	$(BIN)/djlint templates --lint
	$(BIN)/lint-imports --no-logo
ifeq ($(shell command -v npm),)
	@echo "Node is not installed, so the scripts were neither linted nor type-checked."
else
	@$(MAKE) --no-print-directory lint-scripts
endif

lint-scripts: node_modules/.package-lock.json
	npm run --silent check

interface: .venv/installed-dev
	$(BIN)/python -m tests.support.interface

test-postgres: .venv/installed-dev
	$(PYTEST) --postgres tests/pages $(ARGS)

test-windows: .venv/installed-dev .tools/windows/python.exe
	$(BIN)/pytest tests/windows $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m bench $(ARGS)

bench-kills: .venv/installed-dev
	$(BIN)/python -m bench.kills $(ARGS)

bench-evenings: .venv/installed-dev
	$(BIN)/python -m bench.evenings $(ARGS)

screenshots: .venv/installed-dev
	$(BIN)/python -m bench.screenshots

catalogues: .venv/installed
	$(BIN)/python -m tools.catalogues $(ARGS)

node_modules/.package-lock.json: package.json
	npm install --silent --no-audit --no-fund --no-package-lock
	@touch $@

.tools/windows/python.exe:
	@command -v micromamba >/dev/null || \
		{ echo "This needs micromamba on PATH, to get Python for Windows from conda-forge."; exit 1; }
	micromamba create -qy -p "$(CURDIR)/.tools/windows" --platform win-64 -c conda-forge python=3.11

# A .venv that an older Python made, or that has no pip, is made anew.
.venv/installed: pyproject.toml constraints.txt
	@if ! { $(BIN)/python $(IS_RECENT) && test -e $(BIN)/pip; } 2>/dev/null; then \
		$(PYTHON) $(IS_RECENT) || { echo "This needs Python 3.11 or later, and $(PYTHON) is not." \
			"Install one, and name it: make run PYTHON=python3.13"; exit 1; }; \
		$(PYTHON) -m venv --clear .venv; \
	fi
	$(INSTALL) -e .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) -e '.[dev,postgres]'
	@touch $@
