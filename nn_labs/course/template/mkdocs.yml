site_name: $site_name

theme:
  name: material
  font: false  # Material would otherwise ask Google for fonts
  favicon: favicon.svg
  icon:
    logo: material/graph-outline
  features:
    - content.code.copy
    - navigation.footer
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

plugins:
  - search
  - nn-labs:
      course: $course  # students' work is stored under this name, so keep it
$public_copy