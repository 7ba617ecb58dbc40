PYTHON ?= python3
BIN := .venv/bin
NATIVE := $(wildcard decoders/builtin/* mtfeat/*/native/*)
DATA ?= data

.PHONY: install install-align demo test lint bench reproduce clean

install: .venv/installed

.venv/installed: pyproject.toml CMakeLists.txt $(NATIVE)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@

# For real data that comes without word links. eflomal is GPL.
install-align: install
	$(BIN)/python -m pip install --quiet --editable ".[align]"

demo: install
	$(BIN)/mtfeat demo

test: install
	$(BIN)/python -m pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: install
	$(BIN)/python scripts/bench.py "$(DATA)" runs/bench

reproduce: install
	test -f "$(DATA)/en-es/train.align.bz2" || $(MAKE) install-align
	$(BIN)/python scripts/reproduce_bleu.py "$(DATA)" runs/reproduce

clean:
	rm -rf .venv build dist
