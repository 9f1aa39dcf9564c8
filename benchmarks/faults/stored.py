"""Print every stored move as JSON, by table and by the version that it must have named."""

import json
import os
from collections import defaultdict

import django


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "hokm_site.settings"
    django.setup()
    from games.models import Move, Table

    tables: defaultdict[str, dict[int, object]] = defaultdict(dict)
    for table in Table.objects.all():
        moves = list(Move.objects.filter(hand__table=table).order_by("hand__number", "number"))
        hands = list(table.hands.order_by("number").values_list("id", flat=True))
        # Once these matches start, only a move or a deal raises the version, so count backwards.
        first = table.version - len(moves) - (len(hands) - 1)
        for count, move in enumerate(moves):
            version = first + count + hands.index(move.hand_id)
            tables[table.code][version] = (move.seat, move.text, bool(move.bot_level))
    print(json.dumps(tables))


if __name__ == "__main__":
    main()
