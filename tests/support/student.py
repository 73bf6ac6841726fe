"""Use U-Curve in a real browser as a student would. Every action waits for the page to rest."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from chromium import chrome_options
from dash.testing.browser import Browser
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 60
WATCH = """
window.seen = {pictures: 0, requests: [], failing: null};
document.addEventListener("ucurve:shown", () => seen.pictures++);
const realFetch = fetch;
window.fetch = (address, options) => {
  if (!String(address).includes("/scene/")) return realFetch(address, options);
  seen.requests.push(`${options?.method ?? "GET"} ${address}`);
  return seen.failing?.() ?? realFetch(address, options);
};
const realOpen = XMLHttpRequest.prototype.open;
XMLHttpRequest.prototype.open = function (method, address) {
  seen.requests.push(`${method} ${address}`);
  return realOpen.call(this, method, address);
};
"""
# Dash reports a change a moment after the event, so "ready" must hold for a few frames running.
# While the page is busy no frames are asked for, as each would cost the browser time.
AT_REST = """
let calm = 0;
const changes = new MutationObserver(() => check());
const check = () => {
  changes.disconnect();
  calm = document.body.dataset.state === "ready" ? calm + 1 : 0;
  if (!calm) changes.observe(document.body, {attributeFilter: ["data-state"]});
  else calm > 3 ? arguments[0]() : requestAnimationFrame(check);
};
check();
"""


class Student:
    def __init__(self, server_url, downloads, flags="", shell=False):
        self.server_url = server_url
        self.downloads = Path(downloads)
        options = [chrome_options(flags, shell)]
        self.browser = Browser(
            "chrome", options=options, download_path=str(downloads), percy_run=False
        )
        self.driver = self.browser.driver
        self.driver.implicitly_wait(0)
        self.driver.set_script_timeout(PATIENCE)
        self.cdp("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
        self.cdp("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))
        self.cdp("Network.enable")
        clipboard = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        self.cdp("Browser.grantPermissions", permissions=clipboard)
        self.reset()

    def reset(self):
        self.driver.get("about:blank")
        self.cdp("Storage.clearDataForOrigin", origin=self.server_url, storageTypes="local_storage")
        self.cdp("Emulation.setEmulatedMedia", features=[])
        self.screen(1280, 720)
        self.network()
        self.console_errors()
        for file in self.downloads.iterdir():
            file.unlink()

    def cdp(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def screen(self, width, height, touch=False):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self.cdp("Emulation.setDeviceMetricsOverride", **size)
        self.cdp("Emulation.setTouchEmulationEnabled", enabled=touch)

    def network(self, delay=0, offline=False, bytes_per_second=-1):
        speeds = {"downloadThroughput": bytes_per_second, "uploadThroughput": bytes_per_second}
        self.cdp("Network.emulateNetworkConditions", offline=offline, latency=delay, **speeds)

    def open(self, link="/"):
        if self.driver.current_url != "about:blank":
            self.driver.get("about:blank")
        self.driver.get(link if link.startswith("http") else self.server_url + link)
        return self.rest()

    def follow(self, link):
        """Click a link to another of the site's pages, which is quicker than opening it."""
        self.js(
            """const anchor = Object.assign(document.createElement("a"), {href: arguments[0]});
            document.body.appendChild(anchor).click();
            anchor.remove()""",
            link,
        )
        return self.rest()

    def rest(self):
        self.driver.execute_async_script(AT_REST)
        return self

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.03).until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def text(self, selector):
        return self.js("return document.querySelector(arguments[0]).innerText", selector).strip()

    def number(self, id):
        return float(self.text(f"#{id}"))

    @property
    def readouts(self):
        """As `scenes.readouts` gives them."""
        return self.js(
            """const values = [...document.querySelectorAll(".readout .value")];
            return Object.fromEntries(values.map(({id, textContent}) => [id, textContent]))"""
        )

    def formulas(self, selector):
        """The TeX of each formula that is now inside an element."""
        return self.js(
            """return [...document.querySelectorAll(`${arguments[0]} math`)]
              .map((formula) => formula.getAttribute("alttext"))""",
            selector,
        )

    def reach(self, selector):
        """Find a control, and open "More controls" if it is folded there."""
        control = self.find(selector)
        self.js(
            """const fold = arguments[0].closest("#more-controls > :not(summary)")?.parentElement;
            if (fold && !fold.open) fold.querySelector("summary").click()""",
            control,
        )
        return control

    def click(self, selector):
        self.reach(selector).click()
        return self.rest()

    def choose(self, key, value):
        """Pick a tab, pill, thumbnail or entry of "More…", or tick a box, by its link text."""
        if self.all(f'#{key}-more option[value="{value}"]'):
            Select(self.reach(f"#{key}-more")).select_by_value(value)
            return self.rest()
        return self.click(f'[data-control="{key}"] input[value="{value}"]')

    def pick(self, key, label):
        """Pick from a menu, by label."""
        Select(self.reach(f"#{key}")).select_by_visible_text(label)
        return self.rest()

    def type(self, key, text):
        box = self.reach(f"#{key}-typed")
        self.js("arguments[0].focus(); arguments[0].select()", box)
        return self.press(str(text), Keys.ENTER)

    def upload(self, path):
        """Choose a file. The browser reads it a moment later."""
        before = len(self.requests)
        self.find("input[type=file]").send_keys(str(path))
        self.until(lambda: len(self.requests) > before or self.text("#notices"))
        return self.rest()

    def share(self, tool):
        return self.click("#share-menu summary").click(f'#share-menu [data-tool="{tool}"]')

    @property
    def clipboard(self):
        return self.driver.execute_async_script("navigator.clipboard.readText().then(arguments[0])")

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        return self.rest()

    def nudge(self, key, *keys):
        """Press keys on a slider's thumb."""
        self.js("arguments[0].focus()", self.reach(f"#{key} [role=slider]"))
        return self.press(*keys)

    def box(self, selector):
        script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return self.js(script, selector)

    def can_see(self, selector):
        """Whether an element is in the window from top to bottom, with nothing over it."""
        return self.js(
            """const element = document.querySelector(arguments[0]);
            const {x, y, width, height} = element.getBoundingClientRect();
            return [0.1, 0.5, 0.9].every((share) =>
              element.contains(document.elementFromPoint(x + width / 2, y + share * height)))""",
            selector,
        )

    def mouse(self, action, x, y):
        """`action` is "Pressed", "Moved" (with the button down) or "Released"."""
        buttons = int(action != "Released")
        event = {"x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1}
        self.cdp("Input.dispatchMouseEvent", type=f"mouse{action}", **event)

    def hover(self, x, y):
        for across in (x - 2, x):
            self.cdp("Input.dispatchMouseEvent", type="mouseMoved", x=across, y=y)

    def double_click(self, x, y):
        """In one command, so that a busy machine cannot part the two."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).double_click()
        actions.perform()

    def swipe(self, *places):
        """Put a finger on the first (x, y) of the window, pass through the rest, and lift it."""
        for i, (x, y) in enumerate(places):
            kind = "touchMove" if i else "touchStart"
            self.cdp("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        self.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        return self.rest()

    def drag(self, key, shares, each=lambda: None):
        """Drag a thumb through places along its track, from 0 to 1, calling `each` at every one."""
        self.reach(f"#{key}")
        thumb, track = self.box(f"#{key} [role=slider]"), self.box(f"#{key} .dash-slider-root")
        x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
        self.mouse("Pressed", x, y)
        for share in shares:
            x = track["x"] + share * track["width"]
            self.mouse("Moved", x, y)
            each()
        self.mouse("Released", x, y)
        return self.rest()

    def pixel(self, figure, x, y):
        """Where a point of a figure's data is in the window."""
        return self.js(
            """const [id, x, y] = arguments;
            const plot = document.querySelector(`#${id} .js-plotly-plot`);
            const box = plot.getBoundingClientRect(), {xaxis, yaxis} = plot._fullLayout;
            return [box.x + xaxis._offset + xaxis.c2p(x), box.y + yaxis._offset + yaxis.c2p(y)]""",
            figure,
            x,
            y,
        )

    def stroke(self, figure, *points):
        """Press at the first (x, y) of a figure, pass through the rest, and let go."""
        first, *others = (self.pixel(figure, *point) for point in points)
        self.mouse("Pressed", *first)
        for place in others:
            self.mouse("Moved", *place)
        self.mouse("Released", *(others or [first])[-1])
        return self.rest()

    def traces(self, figure):
        """The named traces that Plotly holds: name -> {"x": [...], "y": [...]}."""
        return self.js(
            """const {data} = document.querySelector(`#${arguments[0]} .js-plotly-plot`);
            const plain = (values) => Array.from(values, (v) => Number.isFinite(v) ? v : null);
            return Object.fromEntries(data.filter((trace) => trace.name)
              .map(({name, x, y}) => [name, {x: plain(x), y: plain(y)}]))""",
            figure,
        )

    @property
    def link(self):
        """The settings in the address bar."""
        return dict(parse_qsl(urlsplit(self.driver.current_url).query, keep_blank_values=True))

    @property
    def pictures(self):
        return self.js("return seen.pictures")

    @property
    def requests(self):
        """The scene requests of this page so far."""
        return self.js("return seen.requests")

    def downloaded(self, name):
        file = self.downloads / name
        self.until(lambda: file.exists() and file.stat().st_size)
        return file.read_bytes()

    def overflow(self):
        """Pixels by which the page scrolls sideways and down."""
        return self.js(
            """const page = document.documentElement;
            return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight]"""
        )

    def console_errors(self):
        """Those since the last call."""
        log = self.driver.get_log("browser")
        return [entry["message"] for entry in log if entry["level"] == "SEVERE"]

    def foreign_requests(self):
        names = self.js("return performance.getEntriesByType('resource').map(({name}) => name)")
        return [name for name in names if not name.startswith((self.server_url, "data:", "blob:"))]
