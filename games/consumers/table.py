"""The socket of a table's page."""

from datetime import timedelta

from django.utils import timezone

from games.consumers.viewer import ViewerConsumer
from games.presenters.frames import Frames
from games.services import access

# A crowd hears this often of what is neither play nor chat, such as its own comings and goings.
MINOR_NEWS_EVERY = timedelta(seconds=3)


class TableConsumer(ViewerConsumer):
    last_chat_line = 0
    last_headline: object = None

    def check_visit(self, user_id: int, address: str) -> None:
        access.check_visit(self.code, user_id, address, waits="wait" in self.query)

    def may_see(self, room: Frames, user_id: int) -> bool:
        return access.may_see(room.snapshot, user_id, waits="wait" in self.query)

    def can_wait_for(self, room: Frames) -> bool:
        is_minor = room.headline == self.last_headline
        is_recent = timedelta() <= timezone.now() - self.shown_at < MINOR_NEWS_EVERY
        return bool(is_minor and is_recent and self.socket and room.is_anybody(self.socket.user_id))

    def frame(self, room: Frames, user_id: int) -> str:
        self.last_headline = room.headline
        snapshot, frame = room.snapshot, room.of(user_id, chat_after=self.last_chat_line)
        if snapshot.chat and snapshot.table.chat and snapshot.admits(user_id):
            self.last_chat_line = snapshot.chat[-1].id
        return frame
