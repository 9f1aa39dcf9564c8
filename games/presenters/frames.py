from games.snapshots import Snapshot


def render_frame(snapshot: Snapshot, user_id: int, chat_after: int | None = None) -> str:
    return f'<div id="table" data-stage="{snapshot.stage}" data-version="{snapshot.table.version}"></div>'
