"""People who use the site as a browser does, through its public routes only."""

import asyncio
import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect

PATIENCE_SECONDS = 60
_numbers = itertools.count(1)
_CSRF = "c" * 32
_VERSION = re.compile(r'data-version="(\d+)"')
_STAGE = re.compile(r'data-stage="(\w+)"')
_MOVE = re.compile(r'data-move="([^"]+)"')


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    cookies: dict[str, str]
    text: str


class Frame(NamedTuple):
    version: int
    stage: str
    moves: list[str]
    size: int

    @classmethod
    def of(cls, html: Any) -> "Frame":
        version, stage = _VERSION.search(html), _STAGE.search(html)
        assert version and stage, html
        return cls(int(version[1]), stage[1], _MOVE.findall(html), len(html.encode()))


class Line:
    """One kept-alive HTTP connection. A full client would cost more than the server it measures."""

    def __init__(self, port: int, patience: float = PATIENCE_SECONDS) -> None:
        self.port, self._patience = port, patience
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *args: object) -> None:
        self.close()

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def request(
        self, path: str, form: Mapping[str, object] | None = None, headers: Mapping[str, str] = {}
    ) -> Reply:
        """A POST if there is a form. Raises `OSError` if no whole answer comes."""
        body = urlencode(form or {})
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *(f"{name}: {value}" for name, value in headers.items()),
        ]
        try:
            async with asyncio.timeout(self._patience):
                if self._streams is None or self._streams[0].at_eof():
                    self.close()
                    self._streams = await asyncio.open_connection("127.0.0.1", self.port)
                reader, writer = self._streams
                writer.write("\r\n".join([*lines, "", body]).encode())
                return await _read_reply(reader)
        except (OSError, EOFError) as error:
            self.close()
            raise ConnectionError(f"No answer to {path}: {error!r}") from None


async def _read_reply(reader: asyncio.StreamReader) -> Reply:
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    fields = [(name.lower(), value) for name, _, value in (line.partition(": ") for line in lines)]
    cookies = (value.split(";")[0].split("=", 1) for name, value in fields if name == "set-cookie")
    headers = dict(fields)
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    while "transfer-encoding" in headers:
        size = int(await reader.readuntil(b"\r\n"), 16)
        body += (await reader.readexactly(size + 2))[:-2]
        if not size:
            break
    return Reply(int(first.split()[1]), headers, dict(cookies), body.decode(errors="replace"))


@dataclass
class Person:
    session: str = ""
    language: str = "en"

    @classmethod
    async def arrive(cls, line: Line, name: str, language: str = "en") -> "Person":
        reply = await cls().do(line, "/accounts/guest/", display_name=name)
        return cls(reply.cookies["sessionid"], language)

    @property
    def headers(self) -> dict[str, str]:
        return {
            "Cookie": f"csrftoken={_CSRF}; sessionid={self.session}",
            "Accept-Language": self.language,
        }

    async def post(self, line: Line, path: str, **form: object) -> Reply:
        headers = self.headers | {"X-CSRFToken": _CSRF, "HX-Request": "true"}
        return await line.request(path, form, headers)

    async def do(self, line: Line, path: str, **form: object) -> Reply:
        reply = await self.post(line, path, **form)
        if reply.status >= 400:
            raise RuntimeError(f"{path} answered {reply.status}: {reply.text[-500:]}")
        return reply

    async def watch(self, port: int, code: str, **options: Any) -> ClientConnection:
        return await self.listen(port, f"/ws/t/{code}/", **options)

    async def listen(self, port: int, path: str, **options: Any) -> ClientConnection:
        return await connect(
            f"ws://127.0.0.1:{port}{path}",
            origin=f"http://127.0.0.1:{port}",
            additional_headers=self.headers,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
            proxy=None,
            **options,
        )


async def company(line: Line, count: int = 4) -> list[Person]:
    """Every other one reads Persian. Namesakes would share more of the site's caches."""
    readers = itertools.islice(itertools.cycle([("Ava", "en"), ("بابک", "fa")]), count)
    return [
        await Person.arrive(line, f"{name} {next(_numbers)}", language)
        for name, language in readers
    ]


async def start_match(
    line: Line, people: list[Person], opened_at: str = "/", /, **setup: object
) -> str:
    """Return the code of a table with these people in its first seats, and bots in the rest."""
    host = people[0]
    opened = await host.do(line, f"{opened_at}tables/new/", **setup)
    code = (opened.headers.get("location") or opened.headers["hx-redirect"]).split("/")[2]
    for seat, person in enumerate(people[1:], 1):
        await person.do(line, f"/t/{code}/sit/", seat=seat)
    await host.do(line, f"/t/{code}/start/")
    return code
