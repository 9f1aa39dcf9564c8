"""The socket of a venue's page, such as a circle's."""

from games.consumers.hub import Hub
from games.consumers.viewer import ViewerConsumer
from games.services import venues
from games.services.refusals import Forbidden
from games.venues import Page, room_of


class VenueConsumer(ViewerConsumer):
    def __init__(self, hub: Hub, venue_id: int) -> None:
        super().__init__(hub, room_of(venue_id))
        self.venue_id = venue_id

    def check_visit(self, user_id: int, address: str) -> None:
        if not venues.page(self.venue_id).admits(user_id):
            raise Forbidden

    def may_see(self, room: Page, user_id: int) -> bool:
        return room.admits(user_id)

    def frame(self, room: Page, user_id: int) -> str:
        return room.render(user_id)
