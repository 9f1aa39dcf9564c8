"""The site with ready-made frames, as the floor has. No tuning of the templates can beat it."""

import argparse
import os
from unittest.mock import patch

import django
from django.core.management import call_command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frame-bytes", type=int, required=True)
    parser.add_argument("--port", type=int, required=True)
    arguments = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "hokm_site.settings"
    django.setup()
    from games.snapshots import Snapshot

    def ready_made(snapshot: Snapshot, user_id: int, chat_after: int) -> str:
        start = f'<div data-version="{snapshot.table.version}" data-stage="{snapshot.stage}"'
        if snapshot.state and snapshot.actor and snapshot.actor.user_id == user_id:
            start += f' data-move="{snapshot.state.legal_moves()[0]}"'
        return f"{start}>".ljust(arguments.frame_bytes, "x")

    with patch("games.presenters.frames.render_frame", ready_made):
        call_command("serve", port=arguments.port)


if __name__ == "__main__":
    main()
