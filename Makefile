PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadfile
LOOKS := $(addprefix tests/browser/test_,every_page.py layout.py practice_pages.py reminder_pages.py tournament_pages.py)
# Only from make's own command line: some shells export a HOST of their own.
given = $(if $(filter command line,$(origin $1)),$2 $($1))
# The admin's templates are Django's, and the rest are Jinja.
TEMPLATES := $(shell find templates games tests -name '*.html')
DJANGO_TEMPLATES := $(foreach path,$(TEMPLATES),$(if $(findstring /admin/,$(path)),$(path)))
define djlint
@$(BIN)/djlint --quiet $1 --profile jinja $(filter-out $(DJANGO_TEMPLATES),$(TEMPLATES))
@$(BIN)/djlint --quiet $1 --profile django $(DJANGO_TEMPLATES)
endef

.PHONY: run test test-looks test-thorough test-servers test-engines kernels setup check check-frontend format messages screenshots

run: .venv/.runtime
	$(BIN)/python manage.py serve $(call given,HOST,--host) $(call given,PORT,--port)

# The second run adds the tests' own game to the list.
test: kernels
	$(PYTEST) $(addprefix --ignore ,$(LOOKS))
	$(PYTEST) --ds tests.wager.settings -k wager

test-looks: kernels
	$(PYTEST) --dist load $(LOOKS)

test-thorough:
	HOKM_TEST_THOROUGH=1 $(MAKE) test test-looks

test-servers: kernels
	$(BIN)/python -m tools.with_servers $(PYTEST)

# One process for Firefox, and one for WebKit.
test-engines: kernels
	PATH="$$PATH:$(CURDIR)/.venv/geckodriver/bin" \
		$(BIN)/python -m pytest -q -n 2 --dist loadgroup tests/engines

# Compiled once here, or each test process and server would compile them for itself.
kernels: setup
	$(BIN)/python -m compileall -q accounts circles common games hokm_site practice push tournaments
	$(BIN)/python -c 'from games import bots; bots.warm_up()'

setup: .venv/.development

check: setup check-frontend
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m tools.messages --check

check-frontend: setup node_modules/.installed
	$(call djlint,--check --lint)
	node_modules/.bin/biome check --error-on-warnings
	@# The site serves every static folder as one, and scripts import across them.
	@echo '{"extends": "../tsconfig.json", "compilerOptions": {"rootDirs": [' \
		$(foreach folder,static $(wildcard games/*/static),'"../$(folder)",') ']}}' >node_modules/tsconfig.json
	node_modules/.bin/tsc --project node_modules/tsconfig.json
	@# The formatters leave a line that they cannot break.
	@! LC_ALL=C.UTF-8 grep -rnE '^.{141}' --include '*.html' --include '*.css' templates static games tests

format: setup node_modules/.installed
	$(BIN)/ruff format .
	node_modules/.bin/biome check --write --linter-enabled=false
	$(call djlint,--reformat --warn)

messages: setup
	$(BIN)/python -m tools.messages

screenshots: setup
	$(BIN)/python -m pytest tools/screenshots.py

node_modules/.installed: package.json
	npm install --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Hokm needs Python 3.11 to 3.15. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/.development: requirements-dev.txt .venv/.runtime
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	sh tools/find_browser.sh $(BIN)/python
	@touch $@
