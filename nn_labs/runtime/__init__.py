"""The Python behind the page. It runs in the browser's worker, and natively in builds and tests."""
