# Each target installs what it needs into .venv, at the versions in constraints.txt.

PYTHON ?= python3
REPORTS ?= reports/published
PYTEST_FLAGS ?= --numprocesses auto --maxprocesses 4 --dist worksteal

BIN := .venv/bin
FOLDERS := model proofs reports harness
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: help report test lint bench dev
.NOTPARALLEL:

help:
	@echo "make report   write the three reports to $(REPORTS)"
	@echo "make test     run the tests; those that need an optional tool skip without it"
	@echo "make lint     ruff, strict mypy and import-linter"
	@echo "make bench    run the benchmarks"
	@echo "make dev      install the optional Python tools too"

report: .venv/has-boardproof
	$(BIN)/boardproof report --out "$(REPORTS)"

test: .venv/has-test
	$(BIN)/pytest $(PYTEST_FLAGS)

# mypy cannot follow the mapping of folders to packages, so it reads them through links.
lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@mkdir -p build/typing/boardproof
	@for folder in $(FOLDERS); do ln -sfn ../../../$$folder build/typing/boardproof/$$folder; done
	MYPYPATH=build/typing $(BIN)/mypy $(FOLDERS:%=-p boardproof.%)
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python benchmarks/run.py $(BENCHMARKS)

dev: .venv/has-dev

.venv/has-boardproof: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "boardproof needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12"; exit 2; }
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q $(FOLDERS)
	@touch $@

.venv/has-%: .venv/has-boardproof
	$(INSTALL) --editable ".[$*]"
	@touch $@
