# `make docs` builds the manual into site/. Neither building it nor reading it needs a network.
site_name: lastmatch
site_description: How to always win at 21, Nim and their relatives.
strict: true
use_directory_urls: false # so that the pages also open straight from the disk

theme:
  name: material
  font: false # the reader's own fonts, with none fetched from the web
  icon:
    logo: material/book-open-variant
  features:
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: teal }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal }

extra_css: [theme/manual.css]
extra_javascript: [theme/search.js]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      # The same anchors as in the repository, accents included.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

hooks:
  - scripts/manual_links.py

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

# The hook puts here the files outside docs/ that the manual links to.
not_in_nav: /project/

nav:
  - Home: index.md
  - First steps:
      - first-steps/installing.md
      - first-steps/winning-at-21.md
      - first-steps/first-answer.md
      - first-steps/first-game.md
  - How-to guides:
      - For a child or a parent:
          - guides/practising.md
          - guides/lessons.md
          - guides/mastermind.md
          - guides/languages.md
      - For a teacher:
          - classes/first-lesson.md
          - classes/room.md
          - guides/classroom.md
          - classes/assignments.md
          - classes/tournaments.md
          - guides/worksheets.md
      - For a rated player:
          - guides/online.md
      - For a contest setter:
          - guides/contests.md
          - guides/python-games.md
          - guides/kinds/draws-and-scores.md
          - guides/solutions.md
          - guides/reports.md
      - For a researcher:
          - guides/discover.md
          - guides/values.md
          - guides/tables.md
          - guides/sweeps.md
          - guides/searches/mastermind-trees.md
          - guides/evolve.md
      - For whoever runs a server:
          - guides/operations.md
      - For a contributor:
          - project/CONTRIBUTING.md
          - guides/adding-a-game.md
          - guides/translating.md
          - guides/adding-a-lesson.md
  - Reference:
      - reference/glossary.md
      - Interfaces:
          - reference/commands.md
          - reference/library.md
          - reference/values/values.md
          - reference/files.md
          - reference/rules-files.md
          - reference/certificates.md
          - reference/online-api.md
          - reference/browsers.md
      - Games:
          - reference/heap-games.md
          - reference/published-heap-games.md
          - reference/graph-games.md
          - reference/values/games.md
      - Odds and puzzles:
          - reference/penney.md
          - reference/dice.md
          - reference/ruin.md
          - reference/chinos.md
          - reference/checkers.md
          - reference/mahjong.md
      - Results and releases:
          - reference/benchmarks.md
          - reference/octal-census.md
          - project/CHANGELOG.md
  - Explanations:
      - Proofs:
          - explanations/proofs.md
          - explanations/heap-proofs.md
          - explanations/graph-proofs.md
          - explanations/catalogue-proofs.md
          - explanations/atlas.md
      - Methods:
          - explanations/discover-method.md
          - explanations/ray-proofs.md
          - explanations/finding-formulas.md
          - explanations/arithmetic-proofs.md
          - explanations/row-proofs.md
          - explanations/heap-methods.md
          - explanations/misere-quotients.md
          - explanations/rules-tables.md
          - explanations/mastermind-strategies.md
          - explanations/mastermind-bounded-search.md
      - The project:
          - explanations/architecture.md
          - explanations/sources.md
