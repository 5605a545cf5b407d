PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# Installs Debian's packages $(1), unless all are there.
debian = dpkg -s $(1) >/dev/null 2>&1 || { $(APT) update -qq && $(APT) install -y -qq --no-install-recommends $(1); }
APT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get
EVENING = SE_OFFLINE=true SE_AVOID_STATS=true xvfb-run -a -s "-screen 0 1920x1200x24" $(BIN)/python -m pytest -s tests/web/evening/play.py

.PHONY: demo test soak lint bench mutants docs earlier-docs wheel oldest installer wine-installer wine-test webkit firefox install install-dev

demo: install
	$(BIN)/voidsail demo

test: install-dev
	$(BIN)/python -m pytest -n auto --dist worksteal

soak: install-dev
	$(BIN)/python -m tests.bot $(SOAK)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install-dev
	$(BIN)/python -m bench $(ONLY)

# mutmut never refreshes the TOML and templates in its copy, so each run starts with a new one.
mutants: .venv/installed-mutants
	rm -rf .mutants
	PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $(BIN)/mutmut run $(ARGS)
	$(BIN)/mutmut results

docs: install-dev
	$(BIN)/python -m tools.index
	$(BIN)/python -m tools.surface
	$(BIN)/python -m tools.reference

earlier-docs: install
	$(BIN)/python -m tools.earlier_docs

wheel: install-dev
	$(BIN)/python -m tools.check_install

oldest: install-dev
	$(BIN)/python -m tools.check_oldest

installer: install
	@$(call debian,nsis librsvg2-bin)
	$(BIN)/python -m tools.windows.build

wine-installer: install-dev installer
	@$(call debian,wine wine64)
	$(BIN)/python -m tools.windows.check_installer

wine-test: install
	@$(call debian,wine wine64)
	$(BIN)/python -m tools.windows.suite $(ARGS)

webkit: install-dev .venv/installed-browsers
	@$(call debian,webkit2gtk-driver xvfb xauth fonts-liberation)
	$(EVENING) -k $@

firefox: install-dev .venv/installed-browsers .venv/gecko/bin/geckodriver
	@$(call debian,firefox-esr xvfb xauth fonts-liberation)
	$(EVENING) -k $@

# An editable install compiles nothing, and Python may have been told not to as it runs.
install: .venv/installed
	@$(BIN)/python -m compileall -q src

install-dev: .venv/installed-dev install

.venv/installed: pyproject.toml constraints.txt $(wildcard examples/*)
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[dev]"
	touch $@

.venv/installed-mutants: .venv/installed-dev
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[mutants]"
	touch $@

.venv/installed-browsers: .venv/installed-dev
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[browsers]"
	touch $@

.venv/gecko/bin/geckodriver: | .venv/installed
	micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/gecko" --override-channels -c conda-forge geckodriver=0.37.1
