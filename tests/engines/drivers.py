"""Starts each engine through Selenium, in a new profile that can reach nothing but this machine."""

import os
import socket
from contextlib import ExitStack, contextmanager

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from scripts.browser import PROGRAMS, find

ENGINES = tuple(PROGRAMS)


def _dead_proxy(stack):
    """Every request is sent here to be refused, apart from those to the tests' own servers."""
    closed = stack.enter_context(socket.socket())
    closed.bind(("127.0.0.1", 0))
    return f"127.0.0.1:{closed.getsockname()[1]}"


def _cut_off(options, stack):
    address = _dead_proxy(stack)
    options.proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
    return options


def _chromium(stack):
    options = _cut_off(webdriver.ChromeOptions(), stack)
    options.binary_location = find("chromium")
    for argument in ("--headless", "--disable-background-networking", "--disable-component-update"):
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root without it
    return webdriver.Chrome(options, webdriver.ChromeService(find("chromedriver")))


def _firefox(stack):
    options = _cut_off(webdriver.FirefoxOptions(), stack)
    options.binary_location = find("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver")))


def _webkit(stack):
    # WebKitGTK has no headless mode.
    screen = stack.enter_context(Display(size=(1400, 1000), manage_global_env=False))
    # Its driver hangs if it is given a proxy as an option.
    proxy = f"http://{_dead_proxy(stack)}"
    cut_off = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1"}
    service = WebKitService(find("WebKitWebDriver"), env=screen.env() | cut_off)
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
