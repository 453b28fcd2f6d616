PYTHON ?= python3
BIN := .venv/bin
# The benchmarks time an installed wheel, as users run it.
BENCH := .venv/bench/bin

.PHONY: sample test pango browser standalone bench bench-wide bench-install pictures languages

sample: pango .venv/installed
	$(BIN)/savecards kit examples/rules-cyclopedia.csv -o output/rules-cyclopedia
	$(BIN)/savecards kit examples/dcc.yaml -o output/dcc

test: pango browser .venv/installed-test node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy
	node_modules/.bin/eslint generator/savecards/app/static templates/player.js
	$(BIN)/python -m compileall -q generator  # once, for the many tests that start a process
	$(BIN)/pytest --numprocesses auto --dist worksteal --quiet

standalone: .venv/installed-standalone
	$(BIN)/python standalone/build.py

pictures: pango browser .venv/installed-test
	$(BIN)/python docs/pictures.py

languages: .venv/installed-test
	$(BIN)/python scripts/catalogues.py

bench: bench-install
	$(BENCH)/python -m benchmarks.rivals

bench-wide: bench-install
	$(BENCH)/python -m benchmarks.wide

bench-install: pango .venv/installed
	$(PYTHON) -m venv .venv/bench
	$(BENCH)/pip install --quiet '.[bench]'

pango:
	@sh scripts/ensure-pango $(PYTHON)

browser:
	@sh scripts/ensure-browser

node_modules/installed: package.json | browser
	npm install --silent --no-package-lock
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 15) else "Needs Python 3.15 or later: make PYTHON=python3.15. To get it, see Install in README.md.")'
	@$(PYTHON) -m venv .venv || { echo "Python's venv is missing. On Debian: sudo apt install python3-venv"; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

# With one of pyproject.toml's extras.
.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ .venv/installed
