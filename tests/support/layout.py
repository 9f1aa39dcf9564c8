"""Looking at pages on every size of screen, in both languages."""

from pathlib import Path

from tests.support.depth import IS_THOROUGH
from tests.support.site import session_key

FIND_FAULTS = Path(__file__).with_suffix(".js").read_text()
# The page closes or opens its dialogs in the frame after a resize.
OPEN_DIALOG = """async name => {
    await new Promise(requestAnimationFrame);
    document.querySelector(`[data-opens=${name}]`).click();
}"""
SIZES = [(320, 568), (360, 640), (780, 280), (1280, 800)]
# The browser's own size of text: the usual one, and its largest setting.
TEXT_SIZES = (16, 24)
EVERY_SCREEN = [(*size, text, "usual") for text in TEXT_SIZES for size in SIZES]
# The site's own setting for large cards and text, where it has the least room to spare.
EVERY_SCREEN += [(360, 640, 16, "large"), (780, 280, 16, "large")]
TIGHTEST_SCREENS = [(320, 568, 16, "usual"), (780, 280, 16, "usual"), (360, 640, 24, "usual")]
SCREENS = EVERY_SCREEN if IS_THOROUGH else TIGHTEST_SCREENS


class Walk:
    """Loads each page once a language, and resizes it. `faults` has what was wrong, and where."""

    def __init__(self, visit):
        options = {"path": "/healthz", "has_touch": True, "reduced_motion": "reduce"}
        self.pages = {code: visit(language=code, **options) for code in ("en", "fa")}
        self.tools = {page: page.context.new_cdp_session(page) for page in self.pages.values()}
        self.text_sizes, self.faults = {}, {}

    def __call__(self, name, user, path, *steps, shows="main", dialog=None, check=None):
        """Look at a page, which must hold `shows`, and again after each of the steps.

        `check` may assert more about the page, in each language.
        """
        login = user and {"name": "sessionid", "value": session_key(user)}
        for language, page in self.pages.items():
            page.context.clear_cookies(name="sessionid")
            if login:
                page.context.add_cookies([login | {"domain": "127.0.0.1", "path": "/"}])
            self.resize(page, *SCREENS[0][:3])
            page.goto(path)
            for number, step in enumerate((None, *steps)):
                if step:
                    step(page)
                for screen in SCREENS:
                    width, height, text, size = screen
                    self.resize(page, width, height, text)
                    page.evaluate("size => (document.documentElement.dataset.size = size)", size)
                    if dialog:
                        page.evaluate(OPEN_DIALOG, dialog)
                    if dialog or (not number and screen == SCREENS[0]):
                        page.wait_for_selector(shows, state="attached")
                    where = f"{name} {number} {language} {width}x{height} {text}px {size}"
                    self.inspect(page, where)
            page.evaluate("document.documentElement.dataset.size = 'usual'")
            if check:
                check(page)

    def resize(self, page, width, height, text):
        if self.text_sizes.get(page) != text:
            self.tools[page].send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            self.text_sizes[page] = text
        page.set_viewport_size({"width": width, "height": height})

    def inspect(self, page, where):
        for fault in page.evaluate(FIND_FAULTS):
            self.faults.setdefault(fault, []).append(where)
