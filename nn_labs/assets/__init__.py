"""The files that a site needs beside its pages: Python for the browser, and our own JS."""


class AssetError(Exception):
    """Written for the person who builds the site."""
