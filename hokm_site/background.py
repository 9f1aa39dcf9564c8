"""What runs beside the ASGI application, once in each process."""

import asyncio

from django.conf import settings

from games import notify
from games.consumers import hub
from games.runner import Runner
from games.services import presence

runner = Runner()
_sweeper: asyncio.Task[None] | None = None


async def start() -> None:
    global _sweeper
    if _sweeper is None:
        notify.send_from(asyncio.get_running_loop())
        _sweeper = asyncio.create_task(_run())


async def _run() -> None:
    runner.start()
    if not settings.REDIS_URL:
        await hub.in_database(presence.bury_all_but, hub.WORKER_ID)
    await hub.keep_sweeping()
