PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo check test test-windows lint format stubs goldens release pins bench

demo: $(VENV)/.installed  ## Install, then play a tournament of the sample bots.
	$(BIN)/arena tournament --game ship-treasure

check: lint  ## The linters, and the quick tests that need no bot process, browser or server.
	$(BIN)/python -m pytest --quick -n auto --dist worksteal $(ARGS)

test: $(VENV)/.developing  ## Install with the development tools, then run the tests.
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

test-windows: $(VENV)/.developing  ## An author's way on Windows' Python, under Wine.
	$(BIN)/python -m scripts.windows $(VENV)-wine

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples/learning  # Apart, since it has a bot.py of its own.
	$(BIN)/lint-imports
	$(BIN)/buf lint
	for image in tests/released/*/wire.binpb; do $(BIN)/buf breaking --against $$image || exit; done
	$(BIN)/python scripts/stubs.py --check

format: $(VENV)/.developing
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

stubs: $(VENV)/.developing  ## Regenerate the protobuf stubs.
	$(BIN)/python scripts/stubs.py

goldens: $(VENV)/.developing  ## Regenerate the golden playthroughs.
	$(BIN)/python scripts/goldens.py

release: $(VENV)/.developing  ## Record what this version offers and stores. Needs bubblewrap.
	$(BIN)/python -m scripts.release $(if $(POSTGRES),'$(POSTGRES)')

bench: $(VENV)/.installed $(VENV)-0.1.0/.installed $(VENV)-peers/.installed  ## Measure speed. Needs Linux and bubblewrap.
	$(BIN)/python -m benchmarks.authors --release $(VENV)-0.1.0/bin/python
	$(BIN)/python -m benchmarks.verdicts --release $(VENV)-0.1.0/bin/python
	$(BIN)/python -m benchmarks.speed --release $(VENV)-0.1.0/bin/python --peers $(VENV)-peers/bin/python
	$(BIN)/python -m benchmarks.languages
	$(BIN)/python -m benchmarks.leaderboard
	$(BIN)/python -m benchmarks.classroom

pins:  ## Rewrite requirements-dev.txt from pyproject.toml. Needs uv.
	uv pip compile pyproject.toml --quiet --all-extras --group dev --universal \
		--python-version 3.11 --no-header --no-annotate -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt --editable .
	$(BIN)/python -m compileall -q arena sdk
	touch $@

$(VENV)/.developing: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt --editable .
	$(BIN)/python -m compileall -q arena sdk
	touch $@ $(VENV)/.installed

$(VENV)-0.1.0/.installed:  # The benchmarks' fixed yardstick.
	$(PYTHON) -m venv $(@D)
	git archive --prefix=source/ 9047a16 | tar -xC $(@D)
	$(@D)/bin/python -m pip install --quiet --constraint $(@D)/source/requirements-dev.txt $(@D)/source
	touch $@

$(VENV)-peers/.installed: benchmarks/peers.txt
	$(PYTHON) -m venv $(VENV)-peers
	$(VENV)-peers/bin/python -m pip install --quiet --no-deps --requirement benchmarks/peers.txt
	touch $@
