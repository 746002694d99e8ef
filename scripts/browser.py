"""Finds the browsers that tests and benchmarks drive. Run it to install those that are missing."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

_TOOLS = Path(sys.prefix, "browser-tools")
PROGRAMS = {
    "chromium": ("chromium", "chromedriver"),
    "firefox": ("firefox-esr", "geckodriver"),
    "webkit": ("WebKitWebDriver", "Xvfb"),
}
"""What Selenium needs for each engine."""
_DEBIAN_PACKAGES = {
    "chromium": "chromium",
    "chromedriver": "chromium-driver",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}


def find(program: str) -> str | None:
    if program == "chromium":
        return shutil.which(os.environ.get("CHROMIUM", program))
    elsewhere = shutil.which("firefox") if program == "firefox-esr" else None
    return shutil.which(program) or shutil.which(program, path=_TOOLS / "bin") or elsewhere


# Chromium spends a second of CPU on its own address bar in each new profile, while the page is starting.
# This list takes the place of Playwright's, so it also names what would reach for the network.
_UNWANTED = (  # noqa: SIM905
    "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI InitialWebUI AimEnabled "
    "MediaRouter NetworkTimeServiceQuerying OptimizationHints PreconnectToSearch HttpsUpgrades PaintHolding"
).split()


def launch(playwright: Playwright) -> Browser:
    """The system's Chromium, or else Playwright's own."""
    return playwright.chromium.launch(
        executable_path=find("chromium"), args=[f"--disable-features={','.join(_UNWANTED)}"]
    )


def install() -> None:
    if sys.platform == "linux" and os.geteuid() == 0 and _is_debian():
        if missing := [package for program, package in _DEBIAN_PACKAGES.items() if not find(program)]:
            subprocess.run(["apt-get", "update", "-qq"], check=True)
            subprocess.run(["apt-get", "install", "-qq", "--yes", *missing], check=True)
        if not find("geckodriver"):
            _install_geckodriver()
    elif not find("chromium"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True)


def _install_geckodriver() -> None:
    """Debian has no package of it."""
    if conda := find("micromamba") or find("conda"):
        options = ["--yes", "--quiet", "--prefix", str(_TOOLS), "--override-channels", "-c", "conda-forge"]
        subprocess.run([conda, "create", *options, "geckodriver"], check=True)
    else:
        print("To test Firefox, put geckodriver on PATH, or install micromamba and run this again.")


def _is_debian() -> bool:
    # Ubuntu's packages of the same names are only pointers to snaps.
    return platform.freedesktop_os_release()["ID"] == "debian"


if __name__ == "__main__":
    install()
