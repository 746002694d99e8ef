"""Marks hand-ins on the tutor's page, inside the sandbox of site_js/python/sandbox.js."""
