PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --no-compile --constraint constraints.txt --editable
# pip would compile on one core, and the packages' own tests too, which is most of its time.
COMPILE := $(BIN)/python -m compileall -qq -j 0 -x '/tests?/' .venv/lib

.PHONY: site test lint sweep bench preview clean

site: .venv/.ready
	$(BIN)/hwlib build

test: .venv/.ready-to-test
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal

lint: .venv/.ready-to-test
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/lint-imports

sweep: .venv/.ready
	$(BIN)/hwlib check --seeds 25

bench: .venv/.ready-to-test
	$(INSTALL) '.[bench]' --quiet
	$(BIN)/python -m benchmarks

preview: .venv/.ready
	$(BIN)/hwlib preview

clean:
	rm -rf _site .hwlib .quarto assets/katex

.venv/.ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "hwlib needs Python 3.11 or later; try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	$(COMPILE)
	touch $@

.venv/.ready-to-test: .venv/.ready
	$(INSTALL) '.[dev]'
	$(COMPILE)
	touch $@
