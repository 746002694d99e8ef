"""Finds the Chromium that tests and benchmarks drive. Run it to install one if there is none."""

import os
import platform
import shutil
import subprocess
import sys

from playwright.sync_api import Browser, Playwright


def system_chromium() -> str | None:
    return shutil.which(os.environ.get("CHROMIUM", "chromium"))


def launch(playwright: Playwright) -> Browser:
    """The system's Chromium, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=system_chromium())


def install() -> None:
    if system_chromium():
        return
    if sys.platform == "linux" and os.geteuid() == 0 and _is_debian():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qq", "--yes", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True)


def _is_debian() -> bool:
    # Ubuntu's package of the same name is only a pointer to a snap.
    return platform.freedesktop_os_release()["ID"] == "debian"


if __name__ == "__main__":
    install()
