#!/bin/sh
# Makes sure that the tests have a Chromium. The argument is the Python that has Playwright.
set -eu

for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done

# Playwright's own download fails on some networks, so the system's package comes first.
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq chromium fonts-noto-core >/dev/null &&
        exit 0
fi
"$1" -m playwright install chromium && exit 0

echo "The tests need Chromium. Install it so that 'chromium' is on PATH, and try again." >&2
exit 1
