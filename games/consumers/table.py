"""The socket of a table's page."""

from games.consumers.viewer import ViewerConsumer
from games.presenters.frames import render_frame
from games.services import access
from games.snapshots import Snapshot


class TableConsumer(ViewerConsumer):
    last_chat_line = 0

    def check_visit(self, user_id: int, address: str) -> None:
        access.check_visit(self.code, user_id, address, waits="wait" in self.query)

    def may_see(self, room: Snapshot, user_id: int) -> bool:
        return access.may_see(room, user_id, waits="wait" in self.query)

    def frame(self, room: Snapshot, user_id: int) -> str:
        frame = render_frame(room, user_id, chat_after=self.last_chat_line)
        if room.chat and room.table.chat and room.admits(user_id):
            self.last_chat_line = room.chat[-1].id
        return frame
