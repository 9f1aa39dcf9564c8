"""People in Chromium, each with a browser profile of their own."""

import shutil

from axe_playwright_python.sync_playwright import Axe

from tests.support.site import session_key

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Whatever link a page holds, the browser reaches this machine and no other.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    # Emulating a GPU, and rendering an address bar for each visitor, only slows the tests.
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    # This flag replaces Playwright's own list, so what matters of that is repeated.
    "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,NetworkTimeServiceQuerying,"
    "PreconnectToSearch,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync",
]


def launch(chromium, *flags, whole=False):
    """The headless shell is much cheaper than a `whole` browser, but has no notifications."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = map(shutil.which, names[whole:])
    return chromium.launch(
        executable_path=next(filter(None, found), None), args=[*CHROMIUM_FLAGS, *flags]
    )


class Visitors:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.contexts, self.faults = [], []

    def __call__(self, user=None, path="/", *, device=DESKTOP, language="en", url=None, **options):
        """Open a page, logged in if a user is given."""
        url = url or self.site.url
        context = self.browser.new_context(base_url=url, locale=language, **device, **options)
        self.contexts.append(context)
        context.set_default_timeout(20_000)
        if user:
            context.add_cookies([{"name": "sessionid", "value": session_key(user), "url": url}])
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", self._note_policy_breach)
        page.goto(path)
        return page

    def close(self):
        for context in self.contexts:
            context.close()

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def serious_violations(page):
    """What axe finds that is serious or critical."""
    # To preload an `@import`, axe would add a style that the site's policy forbids.
    options = {"resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, options=options).response["violations"]
    return [
        (rule["id"], [node["html"][:120] for node in rule["nodes"]])
        for rule in found
        if rule["impact"] in ("serious", "critical")
    ]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
