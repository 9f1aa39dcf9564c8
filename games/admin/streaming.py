"""Responses that are sent as they are made."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import translation


def stream(request: HttpRequest, chunks: Iterator[str], content_type: str) -> StreamingHttpResponse:
    """Each chunk is made on the request's thread, in the reader's language."""
    language = translation.get_language()

    def take() -> str | None:
        with translation.override(language):
            return next(chunks, None)

    async def take_all() -> AsyncIterator[str]:
        while (chunk := await sync_to_async(take)()) is not None:
            yield chunk

    # Under ASGI, Django would read a plain iterator to its end before sending a byte.
    content = take_all() if isinstance(request, ASGIRequest) else iter(take, None)
    # Django gzips each chunk of an asynchronous stream apart, and browsers read only the first.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(content, f"{content_type}; charset=utf-8", headers=headers)
