"""Speed, measured in headless Chromium through the pages' own controls. `make bench` runs it."""
