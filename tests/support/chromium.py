"""Find a browser and its driver, or provide them. `make test` runs this before the tests."""

import os
import shutil
import subprocess
import sys
from functools import cache

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.selenium_manager import SeleniumManager

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# With no windows or menus to draw, this build of Chromium starts and loads pages sooner.
SHELL = "chromium-headless-shell"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)
# These make tests quicker, and a timing unfair: a tab keeps its process from page to page, and
# scripts that will run for only a second are not optimised.
ONE_PROCESS = (
    "--disable-back-forward-cache --disable-site-isolation-trials "
    "--disable-features=BackForwardCache,ProactivelySwapBrowsingInstance,RenderDocument "
    "--js-flags=--no-maglev,--no-turbofan,--min-semi-space-size=64"
)
ADVICE = """No browser was found, and none could be installed or downloaded.
Install Chromium or Chrome and its driver, so that both are on PATH:
  Debian:  sudo apt-get install chromium chromium-driver
  Fedora:  sudo dnf install chromium chromedriver
  macOS:   brew install --cask google-chrome chromedriver
The other tests need no browser:  python -m pytest --ignore tests/browser"""


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


def on_path():
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    driver = shutil.which("chromedriver")
    return (browser, driver) if browser and driver else None


@cache
def browser_and_driver():
    if found := on_path():
        return found
    try:  # Selenium downloads Chrome for Testing into the user's cache.
        paths = SeleniumManager().binary_paths(["--browser", "chrome", "--avoid-stats"])
    except WebDriverException:
        raise SystemExit(ADVICE) from None
    return paths["browser_path"], paths["driver_path"]


def chrome_options(more_flags, shell=False):
    options = webdriver.ChromeOptions()
    options.binary_location, os.environ["SE_CHROMEDRIVER"] = browser_and_driver()
    if shell:
        # Not the script on PATH: the browser would outlive it, and the tests.
        program = shutil.which(SHELL, path="/usr/lib/chromium")
        options.binary_location = program or options.binary_location
    for flag in f"{FLAGS} {more_flags}".split() + ["--no-sandbox"] * is_root():
        options.add_argument(flag)
    return options


if __name__ == "__main__":
    if not on_path() and is_root() and shutil.which("apt-get"):
        for command in ("update -qq", f"install -y -qq chromium chromium-driver {SHELL}"):
            subprocess.run(["apt-get", *command.split()], stdout=subprocess.DEVNULL, check=False)
    print("Browser tests use", browser_and_driver()[0], file=sys.stderr)
