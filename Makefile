PYTHON ?= python3
BIN := .venv/bin
export NO_MKDOCS_2_WARNING := 1

.PHONY: serve site test bench lint vendor browser

serve: .venv/ready
	$(BIN)/mkdocs serve

site: .venv/ready
	$(BIN)/mkdocs build --strict

test: browser
	$(BIN)/pytest

bench: browser site
	$(BIN)/python -m benchmarks

lint: .venv/ready node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

vendor: node_modules/.package-lock.json
	npm run --silent vendor

browser: .venv/ready
	$(BIN)/python -m scripts.browser

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci
