"""Starts each engine through Selenium, in a new profile."""

import os
from contextlib import ExitStack, contextmanager

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from scripts.browser import PROGRAMS, find

ENGINES = tuple(PROGRAMS)


def _chromium(_stack):
    options = webdriver.ChromeOptions()
    options.binary_location = find("chromium")
    for argument in ("--headless", "--disable-background-networking", "--disable-component-update"):
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root without it
    return webdriver.Chrome(options, webdriver.ChromeService(find("chromedriver")))


def _firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver")))


def _webkit(stack):
    # WebKitGTK has no headless mode.
    screen = stack.enter_context(Display(size=(1400, 1000), manage_global_env=False))
    service = WebKitService(find("WebKitWebDriver"), env=screen.env())
    return webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service)


@contextmanager
def start(engine):
    """Skips the test if the engine is not installed, except in CI."""
    if missing := [program for program in PROGRAMS[engine] if not find(program)]:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{engine} needs {' and '.join(missing)}, which `make browser` installs as root on Debian")
    with ExitStack() as stack:
        driver = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}[engine](stack)
        stack.callback(driver.quit)
        driver.set_window_size(1366, 950)
        yield driver
