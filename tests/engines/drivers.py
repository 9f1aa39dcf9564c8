"""Starting Firefox and WebKit at a phone's size, with no way out of this machine."""

import contextlib
import os
import shutil
import socket
import subprocess
from pathlib import Path

from selenium import webdriver

WIDTH, HEIGHT = 360, 640
# Selenium is always given its driver. These make sure that it fetches and reports nothing.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH. docs/contributors/testing.md says what is needed."
    return found


def service_options(folder):
    """A process group of its own lets a test freeze the whole browser."""
    return {"log_output": str(folder / "log"), "popen_kw": {"process_group": 0}}


@contextlib.contextmanager
def dead_end():
    """A port that refuses connections. As a browser's proxy, it leaves only loopback in reach."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextlib.contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.enable_bidi = True
    options.add_argument("--headless")
    service = webdriver.FirefoxService(installed("geckodriver"), **service_options(folder))
    with dead_end() as port:
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": port,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
        }
        for name, value in preferences.items():
            options.set_preference(name, value)
        with webdriver.Firefox(options, service) as driver:
            # Its window cannot be made as narrow as a phone.
            size = {"width": WIDTH, "height": HEIGHT}
            driver.browsing_context.set_viewport(driver.current_window_handle, viewport=size)
            yield driver


@contextlib.contextmanager
def virtual_screen():
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextlib.contextmanager
def webkit(folder):
    # Without its padding, the toolbar lets the window be as narrow as a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    options = webdriver.WebKitGTKOptions()
    packaged = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = installed("MiniBrowser", *map(str, packaged))
    with dead_end() as port, virtual_screen() as display:
        for flag in ("--automation", f"--proxy=http://127.0.0.1:{port}", "--ignore-host=127.0.0.1"):
            options.add_argument(flag)
        environment = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")} | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "LANGUAGE": "en",
            # Emulating a GPU only slows the tests.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(
            installed("WebKitWebDriver"), env=os.environ | environment, **service_options(folder)
        )
        with webdriver.WebKitGTK(options, service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(WIDTH, HEIGHT + toolbar)
            yield driver


ENGINES = {"firefox": firefox, "webkit": webkit}
