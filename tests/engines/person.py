"""A person at a browser that WebDriver controls. Every step waits until it can be taken."""

import contextlib
import os
import signal
from urllib.parse import unquote

from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.engines.drivers import WIDTH
from tests.support.site import PATIENCE, session_key

SHOWN = """return [...document.querySelectorAll(arguments[0])].find(
    (element) => element.getClientRects().length && element.textContent.includes(arguments[1]))"""
# Cards overlap, so a tap goes to a point of the element that nothing covers, once it lies still.
OPEN_POINT = """const [element] = arguments;
    if (element.getAnimations().some((motion) => motion.playState === "running")) return null;
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [[0.5, 0.5], [0.2, 0.2], [0.1, 0.15]]
        .map(([across, down]) => [Math.round(x + across * width), Math.round(y + down * height)])
        .find((point) => element.contains(document.elementFromPoint(...point)))"""
NOTE_VISIBILITY = """window.wasShown = false;
    localStorage.removeItem("wasHidden");
    document.onvisibilitychange = () => {
        window.wasShown = !document.hidden;
        if (document.hidden) localStorage.setItem("wasHidden", "yes");
    };
    return location.origin"""
DESCRIBE = """return [location.href, document.visibilityState,
    document.documentElement.innerText.slice(0, 400)]"""
PAGE_CHANGED = (
    exceptions.JavascriptException,
    exceptions.NoSuchFrameException,
    exceptions.StaleElementReferenceException,
)


class Person:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def arrive(self, user=None, path="/", *, language="en", url=None):
        """Open a page as somebody new, logged in if a user is given."""
        self.driver.get(f"{self.site.url}/healthz")
        self.driver.delete_all_cookies()
        self.driver.add_cookie({"name": "django_language", "value": language})
        if user:
            self.driver.add_cookie({"name": "sessionid", "value": session_key(user)})
        self.driver.get((url or self.site.url) + path)

    def reload(self):
        """Firefox's driver only has a forced reload, which goes round the service worker."""
        self.driver.get(self.driver.current_url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, check, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, PAGE_CHANGED)
        try:
            return wait.until(lambda _: check())
        except exceptions.TimeoutException:
            raise AssertionError(f"{what} The page: {self.run(DESCRIBE)}") from None

    def shown(self, selector, text=""):
        return self.run(SHOWN, selector, text)

    def sees(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"No {selector} with {text!r}.")

    def stops_seeing(self, selector, text=""):
        self.until(lambda: not self.shown(selector, text), f"{selector} with {text!r} stays.")

    def tap(self, selector, text=""):
        def open_point():
            element = self.shown(selector, text)
            return element and self.run(OPEN_POINT, element)

        point = self.until(open_point, f"{selector} with {text!r} is out of reach.")
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*point).click()
        actions.perform()

    def type(self, selector, text):
        self.sees(selector)
        field = self.driver.find_element(By.CSS_SELECTOR, selector)
        field.clear()
        field.send_keys(text)

    @contextlib.contextmanager
    def phone_locked(self):
        """As a phone does it: the page is hidden, and then none of the browser's processes runs."""
        origin = self.run(NOTE_VISIBILITY)
        page, processes = self.driver.current_window_handle, self.driver.service.process.pid
        self.driver.switch_to.new_window("tab")
        if self.driver.name == "firefox":
            # A page that is frozen before it hears that it is hidden never hears of its return.
            self.driver.get(f"{origin}/rules/")
            self.until(lambda: self.run("return localStorage.wasHidden"), "It was not hidden.")
        os.killpg(processes, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(processes, signal.SIGCONT)
            self.driver.close()
            self.driver.switch_to.window(page)
        if self.driver.name != "firefox":
            # WebKitGTK's driver never hides a page, so it does not announce the return either.
            self.run("document.dispatchEvent(new Event('visibilitychange'))")
        self.until(lambda: self.run("return window.wasShown"), "It did not return, or reloaded.")

    def table(self):
        """What the table says of itself: its stage, version, seat and so on."""
        return self.run("return { ...document.querySelector('#table')?.dataset }")

    def make_a_move(self):
        """Make some move, a capture where the first card has one, and wait for the table."""
        self.sees("#table[data-my-turn]")
        version = self.table()["version"]
        if self.run("return document.querySelector('#choices')"):
            self.tap("#hand .card")
            self.tap("#choices [data-for]")
        else:
            self.tap("[data-move]")
        self.sees(f'#table:not([data-version="{version}"])')

    def check_page(self, name):
        """The page fits a phone's width."""
        self.until(lambda: self.run("return document.readyState") == "complete", "Still loading.")
        window, page = self.run("return [innerWidth, document.documentElement.scrollWidth]")
        assert page <= window == WIDTH, name

    def script_error(self):
        cookie = self.driver.get_cookie("fault")
        return cookie and unquote(cookie["value"])
