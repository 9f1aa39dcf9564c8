PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadfile
# Only from make's own command line: some shells export a HOST of their own.
given = $(if $(filter command line,$(origin $1)),$2 $($1))

.PHONY: run test test-servers test-engines kernels setup check messages screenshots

run: .venv/.runtime
	$(BIN)/python manage.py serve $(call given,HOST,--host) $(call given,PORT,--port)

test: kernels
	$(PYTEST)

test-servers: kernels
	$(BIN)/python -m tools.with_servers $(PYTEST)

# One process for Firefox, and one for WebKit.
test-engines: kernels
	PATH="$$PATH:$(CURDIR)/.venv/geckodriver/bin" \
		$(BIN)/python -m pytest -q -n 2 --dist loadgroup tests/engines

# Compiled once here, or each test process and server would compile them for itself.
kernels: setup
	$(BIN)/python -c 'from games import bots; bots.warm_up()'

setup: .venv/.development

check: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m tools.messages --check

messages: setup
	$(BIN)/python -m tools.messages

screenshots: setup
	$(BIN)/python -m pytest tools/screenshots.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Hokm needs Python 3.11 to 3.14. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/.development: requirements-dev.txt .venv/.runtime
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	sh tools/find_browser.sh $(BIN)/python
	@touch $@
