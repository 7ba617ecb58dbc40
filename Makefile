PYTHON ?= python3
BIN := .venv/bin
NATIVE := $(wildcard decoders/*/*.cpp decoders/*/*.h decoders/*/*/* decoders/*/*/*/* mtfeat/*/native/*)
DATA ?= data
FUZZERS := $(patsubst scripts/%.cpp,build/%,$(wildcard scripts/fuzz_*.cpp))
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
ROUNDS ?= 2000
LOWEST := build/lowest
BUILD_NEEDS := import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)['build-system']['requires'], sep='\n')

.PHONY: install install-align demo test test-lowest lint fuzz bench reproduce clean

install: .venv/installed

.venv/installed: pyproject.toml CMakeLists.txt $(NATIVE)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@

# For --aligner eflomal, which is GPL.
install-align: install
	$(BIN)/python -m pip install --quiet --editable ".[align]"

demo: install
	$(BIN)/mtfeat demo

test: install
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

# The tests again, with the oldest release of each library that pyproject.toml allows.
test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/python -m pytest --numprocesses auto --dist worksteal

$(LOWEST)/installed: pyproject.toml CMakeLists.txt $(NATIVE)
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet uv
	$(LOWEST)/bin/python -c "$(BUILD_NEEDS)" < pyproject.toml \
		| $(LOWEST)/bin/uv pip compile --quiet --resolution lowest-direct - > $(LOWEST)/build-tools.txt
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable ".[test]" \
		--build-constraints $(LOWEST)/build-tools.txt --config-settings build-dir=$(LOWEST)/native
	touch $@

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# The seeds are fixed, so a failure repeats.
fuzz: $(FUZZERS)
	for fuzzer in $^; do $$fuzzer $(ROUNDS) || exit; done

build/fuzz_%: scripts/fuzz_%.cpp scripts/damage.h $(NATIVE)
	mkdir -p build
	$(CXX) -std=c++17 -O1 $(SANITIZE) -Idecoders $< -o $@

# LARGE is a folder with a larger corpus, and EARLIER the program of an earlier release.
bench: install
	$(BIN)/python scripts/bench.py "$(DATA)" runs/bench $(if $(LARGE),--large "$(LARGE)") $(if $(EARLIER),--earlier "$(EARLIER)")

reproduce: install
	$(BIN)/python scripts/reproduce_bleu.py "$(DATA)" runs/reproduce

clean:
	rm -rf .venv build dist
