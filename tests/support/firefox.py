"""The student in Firefox, which has none of Chromium's remote controls."""

import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from student import PATIENCE, WATCH, Student

BROWSER = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
ERRORS = """
seen.errors = [];
addEventListener("error", ({message}) => seen.errors.push(message));
addEventListener("unhandledrejection", ({reason}) => seen.errors.push(String(reason)));
"""


class FirefoxStudent(Student):
    def __init__(self, server_url, downloads):
        self.server_url, self.downloads = server_url, Path(downloads)
        options = webdriver.FirefoxOptions()
        options.binary_location = BROWSER
        options.add_argument("--headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        options.set_preference("fission.autostart", False)  # one process starts sooner
        self.driver = webdriver.Firefox(options, webdriver.FirefoxService(DRIVER))
        self.driver.set_script_timeout(PATIENCE)
        self.screen(1280, 720)

    def screen(self, width, height):
        frame = self.js("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])

    def open(self, link="/"):
        self.driver.get(link if link.startswith("http") else self.server_url + link)
        self.js(WATCH + ERRORS)
        return self.rest()

    def mouse(self, action, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y))
        if action == "Pressed":
            actions.pointer_action.pointer_down()
        elif action == "Released":
            actions.pointer_action.pointer_up()
        actions.perform()

    def console_errors(self):
        return self.js("return seen.errors.splice(0)")
