PYTHON ?= python3
BIN := .venv/bin
RUNNABLE := .venv/runnable
READY := .venv/ready
MICROPYTHON := .venv/micropython-ready
LINTERS := .venv/linters-ready
NODE := .venv/node-ready
STUBS := .venv/micropython-stubs

# A Node.js that is already on PATH is used first.
export PATH := $(PATH):$(CURDIR)/.venv/nodejs/bin
# The tests start Python hundreds of times, which is much slower without its cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run browser release test test-browser test-windows test-case torture bench motion lint font language gallery flash

run: $(RUNNABLE)
	@if [ -t 0 ]; then $(BIN)/dicebox; else $(BIN)/dicebox demo --out demo-output; fi

browser: dist/dicebox.html

dist/dicebox.html: $(shell find host firmware shared_rules -type f -not -name '*.pyc') | $(NODE)
	$(BIN)/python host/tools/build_browser.py $@

release: $(NODE)
	$(BIN)/python host/tools/build_browser.py dist/dicebox.html
	$(BIN)/python host/tools/build_release.py dist $(if $(IMAGES),"$(IMAGES)")

# One worker more than there are cores, as many tests wait for a virtual box.
test: $(MICROPYTHON)
	$(BIN)/pytest -n $$(($$(getconf _NPROCESSORS_ONLN) + 1)) --dist worksteal --timeout 240 -m "not (chromium or emulator or openscad or wine)"

test-browser: $(MICROPYTHON) browser
	$(BIN)/pytest -n auto --dist worksteal --timeout 400 -m chromium

test-windows: $(READY)
	$(BIN)/pytest --timeout 900 -m wine

test-case: $(READY)
	@command -v openscad >/dev/null || { echo "Install OpenSCAD, and put it on PATH"; exit 1; }
	$(BIN)/pytest -n auto -m openscad

torture: $(MICROPYTHON)
	DICEBOX_TORTURE=1 $(BIN)/pytest -n auto --dist worksteal -rP tests/torture $(shell grep -lw TORTURE tests/firmware/*.py tests/end_to_end/*.py)

bench: $(MICROPYTHON) browser $(if $(UF2)$(IMAGES),.venv/rp2040/ready)
	PYTHONPATH=firmware $(BIN)/python -m benchmarks.table $(UF2) $(if $(IMAGES),"$(IMAGES)")

motion: $(READY)
	@test -d "$(FOLDER)" || { echo "Name a folder of recordings: make motion FOLDER=DIR"; exit 1; }
	@PYTHONPATH=firmware $(BIN)/python -m benchmarks.motion "$(FOLDER)"

lint: $(LINTERS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy host/dicebox host/tools shared_rules
	MYPYPATH=$(STUBS) $(BIN)/mypy --custom-typeshed-dir $(STUBS) --no-site-packages firmware shared_rules
	PYTHONPATH=firmware $(BIN)/lint-imports

font: $(READY)
	$(BIN)/python host/tools/pack_font.py

language: $(READY)
	$(BIN)/python host/tools/update_language.py $(CODE)

gallery: $(READY)
	$(BIN)/python -m tests.support.gallery

flash: $(RUNNABLE)
	$(BIN)/dicebox install

include tests/firmware/rp2040/rp2040.mk

$(RUNNABLE): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

$(READY): $(RUNNABLE)
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@

$(MICROPYTHON): $(READY)
	$(BIN)/python host/tools/conda_install.py micropython "1.29.*" micropython
	touch $@

$(NODE): $(READY)
	command -v npm >/dev/null || $(BIN)/python host/tools/conda_install.py nodejs ">=20" npm
	touch $@

# mypy follows the imports of host/tools, which come with the tests' packages.
$(LINTERS): $(READY)
	$(BIN)/pip install --quiet --editable ".[lint]"
	$(BIN)/pip install --quiet --upgrade --target $(STUBS) "micropython-rp2-stubs==1.29.*"
	touch $@
