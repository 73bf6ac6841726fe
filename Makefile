PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
NEWEST_PYTHON ?= 3.15
NODE_TOOLS = tests/node_modules
INSTALL ?= $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test rehearse r-scripts lint bench demo messages pins versions

run: $(VENV)/.run
	$(BIN)/ucurve $(ARGS)

test: $(VENV)/.test $(if $(shell command -v npm),$(NODE_TOOLS))
	$(BIN)/python tests/support/chromium.py
	$(BIN)/python tests/support/postgres.py
	$(if $(shell command -v node),node --test tests/scripts/*.test.mjs)
	$(BIN)/python -m pytest -n 2 --dist worksteal $(ARGS)

# In the browser, all that `test` only samples: each view, each step of each tour, rarer gestures.
rehearse: $(VENV)/.test $(NODE_TOOLS)
	$(BIN)/python tests/support/chromium.py
	$(BIN)/python -m pytest -n 2 --dist worksteal -m exhaustive $(ARGS)

# Needs R, with class, MASS, nnet, rpart, e1071, glmnet, leaps, pls, survival and randomForest.
r-scripts: $(VENV)/.test
	$(BIN)/python -m pytest tests/components/takeaway_in_r.py $(ARGS)

lint: $(VENV)/.lint $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(NODE_TOOLS)/.bin/biome ci --error-on-warnings assets
	$(NODE_TOOLS)/.bin/tsc -p tests/scripts
	$(BIN)/kubernetes-validate --strict deploy/kubernetes.yaml

bench: $(VENV)/.test $(VENV)/.bench
	$(BIN)/python tests/support/chromium.py
	$(BIN)/python -m benchmarks $(ARGS)

demo: $(VENV)/.test
	$(BIN)/python tests/support/chromium.py
	PYTHONPATH=tests/support $(BIN)/python docs/record_demo.py

# Writes the template of sentences, and brings each language's catalogue up to date with it.
messages: $(VENV)/.run
	$(BIN)/python -m deploy.messages

pins: $(VENV)/.pins
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --no-annotate \
		--extra deploy --custom-compile-command "make pins" pyproject.toml -o requirements.txt

# The tests without a browser, at both ends of what pyproject.toml allows.
versions: $(VENV)/.pins
	$(call test_with,lowest,3.11,lowest-direct)
	$(call test_with,newest,$(NEWEST_PYTHON),highest)

# The product's own requirements are settled first, so that no test tool can lift them.
define test_with
	$(BIN)/uv venv --quiet --clear --python $(2) build/$(1)
	$(BIN)/uv pip compile --quiet --upgrade --python build/$(1) --resolution $(3) pyproject.toml -o build/$(1).txt
	$(BIN)/uv pip install --quiet --python build/$(1) -r build/$(1).txt -e '.[test]'
	build/$(1)/bin/python -m pytest --ignore tests/browser $(ARGS)
endef

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "U-Curve needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

# A marker for each set of dependencies: the product's own, or those with one extra.
$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(INSTALL) -e '.$(if $(filter run,$*),,[$*])'
	@touch $@

$(NODE_TOOLS): tests/package.json
	npm ci --prefix tests --no-audit --no-fund
	@touch $@
