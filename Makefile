PYTHON ?= python3
BIN := .venv/bin
unexport PYTHONDONTWRITEBYTECODE  # or each of the many worker processes would compile the code again

.PHONY: run test pytest test-wine lint benchmarks screenshots optima qt-libraries

run: qt-libraries
	$(BIN)/queryscope $(ARGS)

test: qt-libraries
	@$(MAKE) --no-print-directory -j 2 lint pytest

pytest: .venv/installed
	$(BIN)/pytest -q -n 2 --dist worksteal

test-wine: .venv/installed
	@sh .ci/system-packages wine wine64 xvfb xauth g++-mingw-w64-x86-64-posix
	PYTHON=$(BIN)/python tests/windows/under-wine $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: qt-libraries
	for name in window shapes plot sweeps programs interactors protocols rebuild optimal passcode zamboni_solvers and_password_solvers; do \
		$(BIN)/python -m tests.benchmarks.$$name || exit; done

screenshots: qt-libraries
	$(BIN)/python -m tests.screenshots docs/images

optima: .venv/installed
	$(BIN)/python -m tests.optima

qt-libraries: .venv/installed
	@sh .ci/system-packages qt

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Queryscope needs Python 3.11 or later: try make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/system-packages python3-venv
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
