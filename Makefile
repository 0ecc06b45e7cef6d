PYTHON ?= python3
BIN := .venv/bin
BROWSERS := scripts/browsers

.PHONY: setup run test test-pages lint docs installs messages playthroughs pins bench

setup:
	@$(PYTHON) scripts/start.py --install

run: setup
	$(BIN)/lastmatch serve $(ARGS)

test: setup
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder -m 'not pages and not slow' $(ARGS)

test-pages: setup
	$(BIN)/pytest --numprocesses 3 --dist loadfile -m pages $(ARGS)

$(BROWSERS)/node_modules: $(BROWSERS)/package-lock.json
	npm ci --silent --prefix $(BROWSERS)
	touch $@

lint: setup $(BROWSERS)/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports --no-logo
	node $(BROWSERS)/check.js

docs: setup
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --strict

installs: setup
	$(BIN)/python -m scripts.check_installs $(ARGS)

messages: setup
	$(BIN)/python scripts/messages.py $(TOPIC)

playthroughs: setup
	$(BIN)/python -m scripts.playthroughs $(GAMES)

pins: setup
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt

# Each variable holds the arguments that name one script's peers or data: see docs/reference/benchmarks.md.
bench-checks = -m pytest -m slow
bench-classics = -m benchmarks.classics
bench-first = -m benchmarks.first_use
bench-discovery = benchmarks/discovery.py $(DISCOVERY)
bench-syndt = $(if $(SYNDT),benchmarks/discovery_syndt.py $(SYNDT))
bench-problems = benchmarks/problems/run.py
bench-hard = benchmarks/problems/hard_theorems.py
bench-random = -m benchmarks.formulas.random_games
bench-solutions = -m benchmarks.formulas.solutions
bench-tables = -m benchmarks.tables.setters
bench-evolution = benchmarks/evolution.py
bench-heaps = benchmarks/heaps.py $(HEAPS)
bench-squares = benchmarks/subtract_a_square.py --far
bench-mastermind = -m benchmarks.mastermind.searches $(MASTERMIND)
bench-bounded = -m benchmarks.mastermind.bounded $(BOUNDED)
bench-online = -m benchmarks.online.load $(ONLINE)
bench-kills = -m benchmarks.online.kills $(KILLS)
bench-class = -m benchmarks.online.whole_class
bench-theorems = benchmarks/heap_theorems.py
bench-catalogue = -m benchmarks.theorems.catalogue
bench-atlas = -m benchmarks.theorems.atlas
bench-draws = -m benchmarks.draws.contests
bench-values = -m benchmarks.values.domineering $(CGT)
bench-misere = -m benchmarks.misere.quotients
bench-graphs = benchmarks/graph_games.py --sim8
bench-worksheets = benchmarks/worksheets.py
bench-chance = benchmarks/chance.py
bench-mahjong = $(if $(MAHJONG),benchmarks/mahjong_hands.py $(MAHJONG))
bench-sweeps = -m benchmarks.sweeps --far $(SWEEPS)
BENCHMARKS := classics first discovery syndt evolution heaps squares mastermind bounded online theorems graphs \
	catalogue atlas draws values misere worksheets chance mahjong sweeps \
	problems hard random solutions tables checks class kills

# One at a time, and on past a missed target, which makes the whole fail at the end.
bench: setup
	$(MAKE) --no-print-directory --keep-going --jobs 1 $(BENCHMARKS:%=bench-%)

bench-%: setup
	$(if $($@),$(BIN)/python $($@),@echo "$@ is left out: it needs its peer.")
