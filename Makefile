PYTHON ?= python3
BIN := .venv/bin
NATIVE := $(wildcard decoders/*/*.cpp decoders/*/*.h decoders/*/*/* mtfeat/*/native/*)
DATA ?= data
FUZZERS := $(patsubst scripts/%.cpp,build/%,$(wildcard scripts/fuzz_*.cpp))
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
ROUNDS ?= 2000

.PHONY: install install-align demo test lint fuzz bench reproduce clean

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

# The first release, from this repository's history, is one of the benchmarks' peers.
build/release/bin/mtfeat:
	$(PYTHON) -m venv build/release
	build/release/bin/python -m pip install --quiet "git+file://$(CURDIR)@53c963a"

bench: install build/release/bin/mtfeat
	$(BIN)/python scripts/bench.py "$(DATA)" runs/bench --release build/release/bin/mtfeat

reproduce: install
	$(BIN)/python scripts/reproduce_bleu.py "$(DATA)" runs/reproduce

clean:
	rm -rf .venv build dist
