"""The socket of a venue's page, such as a circle's."""

from games.consumers.hub import Hub
from games.consumers.viewer import ViewerConsumer
from games.services import venues
from games.services.refusals import Forbidden
from games.venues import Page, PageWithScreen, room_of


class VenueConsumer(ViewerConsumer):
    def __init__(self, hub: Hub, venue_id: int) -> None:
        super().__init__(hub, room_of(venue_id))
        self.venue_id = venue_id

    async def show_first_frame(self) -> None:
        self.hub.push_soon(self.code, 0)

    def check_visit(self, user_id: int, address: str) -> None:
        if not venues.admits(self.venue_id, user_id):
            raise Forbidden

    def may_see(self, room: Page, user_id: int) -> bool:
        return room.admits(user_id)

    def frame(self, room: Page, user_id: int) -> str:
        if "screen" in self.query and isinstance(room, PageWithScreen):
            return room.render_screen()
        return room.render(user_id)
