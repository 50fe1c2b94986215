# make run [ARGS="--port 2424"] | test | axe | installs | lint | bench.
# Each installs what it needs into .venv.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# The tests start hundreds of processes, each of which would otherwise compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test axe installs lint bench

run: $(VENV)/.run
	@exec $(BIN)/doorserver serve $(ARGS)

# More workers than cores, because most tests spend much of their time waiting.
test: $(VENV)/.dev
	$(BIN)/python -m pytest -n 6 --dist worksteal $(ARGS)

# The accessibility checker, which the tests of the page use if it is there.
axe: $(VENV)/.dev
	npm install --silent --no-save --no-audit --prefix $(VENV) axe-core@4.14.1

installs: $(VENV)/.dev
	$(BIN)/python -m pytest -n 2 -m downloads $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict doorserver
	$(BIN)/mypy --strict --platform win32 --cache-dir .mypy_cache/win32 doorserver
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m bench $(ARGS)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV) ..."
	@$(INSTALL) -e '.[ssh,web,hub,announce]'
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV), with the test tools ..."
	@$(INSTALL) -e '.[ssh,web,hub,announce,dev]'
	@touch $@ $(VENV)/.run

# pip comes last into a new environment, so one that was left half made is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "doorserver needs Python 3.11 or later, and $(PYTHON) is older or missing;" \
	    "name another, as in: make run PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
