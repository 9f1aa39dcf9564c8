"""Static files, which are all small."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        # Compression weakens the ETag, and WhiteNoise would not know it again.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        # A part of a file could not be compressed rightly, and none is large enough to need one.
        request.META.pop("HTTP_RANGE", None)
        found = static_file.get_response(request.method, request.META)
        # Read whole, because a streamed response takes one of the few threads for downloads.
        response = HttpResponse(status=found.status)
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        if found.file:
            with found.file as file:
                response.content = file.read()
        return response
