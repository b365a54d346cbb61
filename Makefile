PYTHON ?= python3
# Started outside the clone, where pyenv would insist on having the Python in .python-version.
INSTALL := cd / && $(PYTHON) "$(CURDIR)/install.py"
BIN := .venv/bin
DEMO := runs/demo-$(shell date +%Y%m%d-%H%M%S)

.PHONY: setup demo panel test test-core test-panel test-kit-python lint

setup:
	@$(INSTALL) dev

demo: setup
	$(BIN)/dynscene generate "open the top drawer halfway" -n 10 --out $(DEMO)/run
	$(BIN)/dynscene export $(DEMO)/run --format usd --out $(DEMO)/usd
	$(BIN)/dynscene export $(DEMO)/run --format arnold --out $(DEMO)/arnold
	$(BIN)/dynscene picture $(DEMO)/run
	$(BIN)/dynscene report $(DEMO)/run

test: test-core test-panel

test-core: setup
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile

panel: setup
	@$(INSTALL) panel
	.venv-panel/bin/python -m dynscene_ext.ui.standalone

test-panel: setup
	@if { cc --version && ls /usr/share/vulkan/icd.d/*.json; } >/dev/null 2>&1 && ($(INSTALL) panel); then \
		.venv-panel/bin/python -m pytest -q tests/ui --confcutdir=tests/ui -o addopts=; \
	else \
		echo "Skipped the panel's tests: they need cc, Vulkan, and ovui on Python 3.12."; \
		test -z "$$CI"; \
	fi

# That environment has no engine, so this one records an episode of each task for it.
test-kit-python: setup
	@$(INSTALL) kit
	rm -rf .venv-kit/run
	$(BIN)/dynscene demos --task all,table -n 1 --out .venv-kit/run
	DYNSCENE_TEST_RUN=.venv-kit/run .venv-kit/bin/python -m pytest -q tests/core tests/world tests/usd

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
