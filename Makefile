PYTHON ?= python3
# The panel's tests draw with ovui, which needs Python 3.12.
PANEL_PYTHON ?= python3.12
# Isaac Sim 5.1's Python, for the packages that run inside it.
KIT_PYTHON ?= python3.11
BIN := .venv/bin
DEMO := runs/demo-$(shell date +%Y%m%d-%H%M%S)

.PHONY: setup demo panel test test-core test-panel test-kit-python lint

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@echo "Installing torch, MuJoCo and the rest into .venv; the first time takes a few minutes."
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev,cluster]'
	touch $@

demo: setup
	$(BIN)/dynscene generate "open the top drawer halfway" -n 10 --out $(DEMO)/run
	$(BIN)/dynscene export $(DEMO)/run --format usd --out $(DEMO)/usd
	$(BIN)/dynscene export $(DEMO)/run --format arnold --out $(DEMO)/arnold
	$(BIN)/dynscene picture $(DEMO)/run
	$(BIN)/dynscene report $(DEMO)/run

test: test-core test-panel

test-core: setup
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile

.venv-panel/installed: tests/ui/requirements.txt
	$(PANEL_PYTHON) -m venv .venv-panel
	.venv-panel/bin/python -m pip install --quiet --requirement $<
	touch $@

panel: setup .venv-panel/installed
	.venv-panel/bin/python -m dynscene_ext.ui.standalone

test-panel: setup
	@if { $(PANEL_PYTHON) -V && cc --version && ls /usr/share/vulkan/icd.d/*.json; } >/dev/null 2>&1; then \
		$(MAKE) --no-print-directory .venv-panel/installed && \
		.venv-panel/bin/python -m pytest -q tests/ui --confcutdir=tests/ui -o addopts=; \
	else \
		echo "Skipped the panel's tests: they need Python 3.12 (set PANEL_PYTHON), cc and Vulkan."; \
		test -z "$$CI"; \
	fi

.venv-kit/installed: tests/usd/requirements.txt
	$(KIT_PYTHON) -m venv .venv-kit
	.venv-kit/bin/python -m pip install --quiet --requirement $<
	touch $@

# That environment has no engine, so this one records an episode of each task for it.
test-kit-python: setup .venv-kit/installed
	rm -rf .venv-kit/run
	$(BIN)/dynscene demos --task all -n 1 --out .venv-kit/run
	DYNSCENE_TEST_RUN=.venv-kit/run .venv-kit/bin/python -m pytest -q tests/core tests/world tests/usd

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
