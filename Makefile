PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test golden
# Two installs into one environment must not overlap.
.NOTPARALLEL:

demo: .venv/.run
	$(BIN)/nidsmap demo

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2

golden: .venv/.dev
	$(BIN)/python -m tests.golden_files

# Each stamp is written last, so a set-up that was interrupted is done again.
.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'nidsmap needs Python 3.11 or later. Name one: make PYTHON=python3.12' >&2; exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.run: pyproject.toml constraints.txt .venv/.made
	@echo 'Installing into .venv. The first time takes a few minutes: PyTorch is large.'
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt .venv/.made
	@echo 'Installing into .venv, with the test tools. The first time takes a few minutes.'
	$(INSTALL) -e '.[dev]'
	@touch .venv/.run $@
