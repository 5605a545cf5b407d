"""WebKit and Firefox under Selenium, and a page that is used as a person uses it."""

import os
import shutil
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

PATIENCE_SECONDS = 60
# Each update may redraw or move what was just found.
NOT_YET = (
    AssertionError,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
OFFLINE_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}
# A driver scrolls its target only to the window's edge, which is under the clock or the answer.
CENTRE = "arguments[0].scrollIntoView({ block: 'center', inline: 'center' })"
FIND = """const [selector, words] = arguments;
return [...document.querySelectorAll(selector)].filter((part) =>
  part.checkVisibility() && part.textContent.replace(/\\s+/g, " ").includes(words));"""


def _program(name, path=None):
    """Given a driver's path, Selenium never runs its manager, which downloads and sends statistics."""
    found = shutil.which(name, path=path)
    assert found, f"{name} is not installed; run this with `make webkit` or `make firefox`"
    return found


class WebKit(webdriver.WebKitGTK):
    def __init__(self, folder):
        # The browser's own bars would keep the window wider than a phone.
        (style := folder / "gtk-3.0" / "gtk.css").parent.mkdir()
        style.write_text("window * { min-width: 0; padding: 0; margin: 0; font-size: 6px }", encoding="utf-8")
        settings = os.environ | {"XDG_CONFIG_HOME": str(folder)}
        super().__init__(service=webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=settings))

    def resize(self, width, height):
        self.set_window_size(width, height + self.execute_script("return outerHeight - innerHeight"))


class Firefox(webdriver.Firefox):
    def __init__(self, folder):
        options = webdriver.FirefoxOptions()
        options.binary_location, options.enable_bidi = _program("firefox-esr"), True
        for name, value in OFFLINE_FIREFOX.items():
            options.set_preference(name, value)
        driver = _program("geckodriver", Path(sys.prefix, "gecko", "bin"))
        super().__init__(
            options, webdriver.FirefoxService(driver, service_args=["--profile-root", str(folder)])
        )

    def resize(self, width, height):
        """Firefox's window is never as narrow as a phone, but the page in it can be."""
        self.set_window_size(width + 50, height + 100)
        self.browsing_context.set_viewport(self.current_window_handle, {"width": width, "height": height})


def soon(attempt):
    """What `attempt` gives, once that is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            result = attempt()
            assert result
            return result
        except NOT_YET:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.25)


class Window:
    """One person's window. Each method waits for what it needs, and finds only what can be seen."""

    def __init__(self, browser, size, pictures):
        self.browser, self.pictures = browser, pictures
        browser.switch_to.new_window("window")
        self.handle = browser.current_window_handle
        browser.resize(*size)
        soon(lambda: self.run("return innerWidth") == size[0])

    def front(self):
        if self.browser.current_window_handle != self.handle:
            self.browser.switch_to.window(self.handle)
        return self.browser

    def run(self, script, *arguments):
        return self.front().execute_script(script, *arguments)

    def open(self, address):
        self.front().get(address)

    def all(self, selector, words=""):
        return self.run(FIND, selector, words)

    def _first(self, selector, words):
        found = self.all(selector, words)
        assert found, f"no {selector} with {words!r} on {self.pictures.name}"
        return found[0]

    def see(self, selector, words=""):
        return soon(lambda: self._first(selector, words))

    def lose(self, selector):
        soon(lambda: not self.all(selector))

    def tap(self, words="", selector="button:enabled, a, summary"):
        def attempt():
            target = self._first(selector, words)
            self.run(CENTRE, target)
            target.click()
            return True

        soon(attempt)
        self.rest()

    def point_at(self, selector):
        """Click whichever of a drawing's shapes is on top at its middle."""
        shape = self.see(selector)
        self.run(CENTRE, shape)
        webdriver.ActionChains(self.browser).click(shape).perform()
        self.rest()

    def rest(self):
        soon(lambda: self.run("return !document.querySelector('[data-busy]')"))

    def type(self, selector, *keys):
        self.see(selector).send_keys(*keys)

    def pick(self, selector, text):
        Select(self.see(selector)).select_by_visible_text(text)
        self.rest()

    def upload(self, selector, path):
        self.front().find_element(By.CSS_SELECTOR, selector).send_keys(str(path))

    def paste(self, selector):
        """What Ctrl-V puts in an empty box."""
        self.tap(selector=selector)
        self.type(selector, Keys.CONTROL, "v")
        return soon(lambda: self.see(selector).get_property("value"))

    def faults(self):
        return self.run("return sessionStorage.faults")

    def look(self, name):
        """Keep a screenshot, and check that no script has failed and that the page fits its window."""
        self.front().save_screenshot(f"{self.pictures}-{name}.png")
        assert not (faults := self.faults()), faults
        page, window = self.run(
            "const page = document.documentElement; return [page.scrollWidth, page.clientWidth]"
        )
        assert page <= window, f"the page is {page} px wide, in a window of {window}"
