PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
NODE_TOOLS = tests/node_modules

.PHONY: run test lint bench pins

run: $(VENV)/.run
	$(BIN)/ucurve $(ARGS)

test: $(VENV)/.test $(if $(shell command -v npm),$(NODE_TOOLS))
	$(BIN)/python tests/support/chromium.py
	$(BIN)/python -m pytest -n 2 --dist worksteal $(ARGS)

lint: $(VENV)/.lint $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(NODE_TOOLS)/.bin/biome ci --error-on-warnings assets
	$(BIN)/kubernetes-validate --strict deploy/kubernetes.yaml

bench: $(VENV)/.test $(VENV)/.bench
	$(BIN)/python tests/support/chromium.py
	$(BIN)/python -m benchmarks $(ARGS)

pins: $(VENV)/.pins
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --no-annotate \
		--extra deploy --custom-compile-command "make pins" pyproject.toml -o requirements.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "U-Curve needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

# A marker for each set of dependencies: the product's own, or those with one extra.
$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.$(if $(filter run,$*),,[$*])'
	@touch $@

$(NODE_TOOLS): tests/package.json
	npm ci --prefix tests --no-audit --no-fund
	@touch $@
