"""Firefox, and WebKitGTK with Safari's engine, as their distributions ship them, driven by Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.reader import PATIENCE

UNSETTLED = "[data-witless=starting], .w-host[aria-busy=true], [data-unseen]"


def find_firefox():
    """The paths of the browser and its driver, or nothing."""
    paths = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    return all(paths) and paths


def find_webkit():
    """The paths of the browser, its driver and a virtual screen, or nothing."""
    browsers = [
        *Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"),
        *Path("/usr/libexec").glob("*/MiniBrowser"),
    ]
    paths = browsers and str(browsers[0]), shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    return all(paths) and paths


@contextmanager
def firefox():
    browser, driver = find_firefox()
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    # No name resolves and no proxy is used, so no request can leave this machine.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as opened:
        yield Tab(opened)


@contextmanager
def _screen(xvfb):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    browser, driver, xvfb = find_webkit()
    options = webdriver.WebKitGTKOptions()
    options.binary_location = browser
    options.add_argument("--automation")
    with _screen(xvfb) as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        environment |= {"JSC_useOMGJIT": "false", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment)) as opened:
            yield Tab(opened)


class Tab:
    """A page of the book, used by its labels. `driver` is Selenium's, for Back and the rest."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE / 1000, 0.1, ignored).until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def open(self, url):
        self.driver.get(url)
        self.settle()

    def settle(self):
        """Wait until the page is live, and every widget has answered and will take a press."""
        try:
            self.until(lambda: not self.find(UNSETTLED))
        except TimeoutException:
            waiting = [each.get_property("outerHTML")[:300] for each in self.find(UNSETTLED)]
            raise AssertionError(f"The page never settled: {waiting}") from None
        assert not self.find("[data-witless]:not([data-witless=live])"), self.find("#book-failure")[0].text

    def click(self, element):
        self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element
        )
        element.click()
        self.settle()

    def press(self, widget, label):
        buttons = self.find(f'[data-widget="{widget}"] button')
        self.click(next(each for each in buttons if each.text.strip() == label))

    def text(self, widget):
        return " ".join(self.find(f'[data-widget="{widget}"]')[0].get_property("innerText").split())
