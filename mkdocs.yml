site_name: NN Labs
site_description: Neural-network lab worksheets that run wholly in the browser

nav:
  - Home: index.md
  - Playground: playground.md
  - Labs:
      - labs/index.md
      - labs/simple-model.md
      - labs/forward-propagation.md
      - labs/playground-lab.md
      - labs/numerical-training.md
      - labs/backpropagation.md
  - Marking: marking.md
  - Manual:
      - For students:
          - manual/students.md
          - manual/playground.md
          - manual/sweeps.md
          - manual/own-data.md
          - manual/cells.md
          - manual/own-network.md
          - manual/plotting.md
          - manual/tables.md
          - manual/handing-in.md
          - manual/offline.md
          - manual/access.md
          - manual/nn-core.md
          - manual/gradients.md
      - For tutors:
          - manual/marking.md
      - For instructors:
          - manual/tutorial.md
          - manual/worksheets.md
          - manual/checks.md
          - manual/notebooks.md
          - manual/publishing.md
      - About:
          - manual/limits.md
          - manual/speed.md
          - manual/browsers.md
          - manual/formats.md
          - manual/architecture.md

theme:
  name: material
  font: false
  icon:
    logo: material/graph-outline
  favicon: favicon.svg
  features:
    - navigation.tabs
    - navigation.indexes
    - navigation.sections
    - navigation.footer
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
  - manual.css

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
  - scripts/api.py

plugins:
  - search
  - nn-labs:
      course: nn-labs
