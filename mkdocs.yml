site_name: NN Labs
site_description: Neural-network lab worksheets that run wholly in the browser

nav:
  - Home: index.md
  - Playground: playground.md
  - Labs:
      - labs/simple-model.md
      - labs/forward-propagation.md
  - Manual:
      - manual/playground.md
      - manual/worksheets.md
      - manual/checks.md
      - manual/cells.md
      - manual/handing-in.md
      - manual/formats.md
      - manual/plotting.md
      - manual/tables.md
      - manual/browsers.md

theme:
  name: material
  font: false
  icon:
    logo: material/graph-outline
  favicon: favicon.svg
  features:
    - navigation.tabs
    - navigation.indexes
    - content.code.copy
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

extra:
  generator: false

extra_css:
  - theme.css

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.keys
  - pymdownx.superfences
  - toc:
      permalink: true

hooks:
  - scripts/manual.py

plugins:
  - search
  - nn-labs:
      course: nn-labs
