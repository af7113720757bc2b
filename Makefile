# Each target sets up .venv first. To pass options on: make run ARGS="--port 8600"
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run compile test test-slow test-js lint benchmark clean

run: .venv/installed
	$(BIN)/python -m svm_playground.cli $(ARGS)

# It fills numba's cache, so that the processes of a test run need not each compile the solver.
compile: .venv/installed
	$(BIN)/python -m svm_core.warm_up

test: .venv/installed-dev compile
	$(BIN)/python -m pytest -n 2 -m "not slow" $(ARGS)

test-slow: .venv/installed-dev compile
	$(BIN)/python -m pytest -n 2 -m slow $(ARGS)

test-js:
	npm test --silent

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run --silent lint

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

# The __pycache__ folders also hold the compiled solver. The environment stays.
clean:
	rm -rf build dist .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find . -name .venv -prune -o -name __pycache__ -prune -exec rm -rf {} +

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	@touch $@
