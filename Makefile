PYTHON ?= python3
BIN := .venv/bin
ARGS ?=
# npx keeps this exact version in its own cache, so there is no lock file. The `node` extra puts npx in $(BIN).
BIOME := PATH="$$PATH:$(CURDIR)/$(BIN)" npx --yes @biomejs/biome@2.6.12 check --error-on-warnings --no-errors-on-unmatched
# Python compiles what it uses and keeps it. Otherwise each of the many processes would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: read apps lab site quick test lint biome bench

read apps lab: .venv/book
	$(BIN)/witless $@ $(ARGS)

site: .venv/book
	$(BIN)/witless build $(ARGS)

quick: .venv/test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal --ignore tests/browser -p no:nbval $(ARGS)

test: .venv/test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME)

biome:
	$(BIOME) $(ARGS)

bench: .venv/bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

# The site is bundled with npm. Whoever has none gets it from the `node` extra.
NODE := $(if $(shell command -v npm),,node)

.venv/book: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile -c constraints.txt -e '.$(NODE:%=[%])'
	touch $@

# The tests install Witless with uv, so uv does this too: it is quicker, and they reuse its downloads.
.venv/test: EXTRAS := test,lint
.venv/bench: EXTRAS := test,bench
.venv/test .venv/bench: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python -c constraints.txt -e '.[$(EXTRAS)$(NODE:%=,%)]'
	touch $@
