import pytest
from playwright.sync_api import sync_playwright

from scripts.browser import launch


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)
