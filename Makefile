BIN := .venv/bin
# .venv's own Python, or else the one in .python-version: python3 may be too new for TensorFlow.
PYTHON ?= $(shell test -x $(BIN)/python && echo $(BIN)/python \
	|| command -v python$$(cat .python-version) || echo python3)
PYTEST := $(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder --durations 10

export PATH := $(CURDIR)/$(BIN):$(PATH)
# A "python3" kernel that the user registered for another project must not win over ours.
export JUPYTER_PREFER_ENV_PATH := 1
# The address reaches its script as text: neither make nor the shell expands it.
override REPO := $(value REPO)
export REPO

.PHONY: help lab edit test test-full notebooks bench site serve colab lock wheel environment

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-11s %s\n", $$1, $$2}' Makefile

lab: environment ## Take the course: open your own copy, my-course/, in JupyterLab
	$(BIN)/python -m helpers.launch my-course

edit: environment ## Write the course: open notebooks/ itself, and make its git diffs readable
	-git config diff.notebook.textconv "$(BIN)/python scripts/as_text.py"
	$(BIN)/python -m helpers.launch notebooks

test: environment ## Run lint, type checks and the quick tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(PYTEST) -m "not full"

test-full: environment ## Run the slow tests: full-size chapters, browser, installs
	$(PYTEST) -m full

notebooks: environment ## Refresh the notebooks' saved outputs (ONLY=03 for one chapter)
	$(BIN)/python -m scripts.refresh $(ONLY)

bench: environment ## Measure the models (ONLY=name for one, FINAL=1 for the test set)
	$(BIN)/python -m scripts.bench $(if $(ONLY),--only $(ONLY)) $(if $(filter 1,$(FINAL)),--final)

site: environment ## Build the course as a website
	$(BIN)/python -m scripts.site

serve: site ## Build the website, and serve it to this computer alone (PORT=8000)
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/site $(or $(PORT),8000)

colab: environment ## Point the notebooks at REPO=<url> and add Open in Colab badges
	$(BIN)/python -m scripts.colab "$$REPO"

lock: environment ## Regenerate requirements.txt (UPGRADE=1 for the newest releases)
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.13 \
		--quiet --no-annotate --custom-compile-command "make lock" \
		--output-file requirements.txt $(if $(filter 1,$(UPGRADE)),--upgrade)

wheel: environment ## Build the wheel, with notebooks and data, in dist/
	$(BIN)/uv build --wheel

environment: ## Create or update .venv; the other targets do this when they need to
	@"$(PYTHON)" -m scripts.environment
