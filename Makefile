PYTHON ?= python3
BIN := .venv/bin
NATIVE := $(wildcard decoders/builtin/* mtfeat/*/native/*)

.PHONY: install demo test lint clean

install: .venv/installed

.venv/installed: pyproject.toml CMakeLists.txt $(NATIVE)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@

demo: install
	$(BIN)/mtfeat demo

test: install
	$(BIN)/python -m pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

clean:
	rm -rf .venv build dist
