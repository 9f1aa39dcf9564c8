"""The settings of the server for these tests, whose pages report their script errors.

WebKit's driver has no console, and cannot run a script before a page's own. So the server adds
one, which keeps an error in a cookie: that outlasts both a navigation and a lost network.
"""

from django.http import HttpResponse

from tests.settings import *  # noqa: F403
from tests.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.report_script_errors"]
REPORTER = """{
  const note = (fault) => (document.cookie = `fault=${encodeURIComponent(fault)}; path=/`);
  addEventListener("error", ({ message, filename }) => note(`${message} in ${filename}`));
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => note(`Blocked ${blockedURI}`));
}"""


def report_script_errors(get_response):
    def middleware(request):
        if request.path == "/reporter.js":
            return HttpResponse(REPORTER, content_type="text/javascript")
        response = get_response(request)
        if not response.streaming:
            script = b'<script src="/reporter.js"></script>'
            response.content = response.content.replace(b"</title>", b"</title>" + script, 1)
        return response

    return middleware
