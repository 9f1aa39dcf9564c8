#!/bin/sh
# Makes sure that the tests have a Chromium. The argument is the Python that has Playwright.
set -eu

has() { command -v "$1" >/dev/null; }
has_browser() { has chromium || has chromium-browser || has google-chrome; }
install() { DEBIAN_FRONTEND=noninteractive apt-get install -qq "$@" >/dev/null; }

has_browser && has chromium-headless-shell && exit 0

# Playwright's own download fails on some networks, so the system's package comes first.
if [ "$(id -u)" = 0 ] && has apt-get && apt-get update -qq; then
    has_browser || install chromium fonts-noto-core || true
    install chromium-headless-shell || echo "Without Chromium's headless shell the tests are slower." >&2
fi
has_browser && exit 0
"$1" -m playwright install chromium && exit 0

echo "The tests need Chromium. Install it so that 'chromium' is on PATH, and try again." >&2
exit 1
