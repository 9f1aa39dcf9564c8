"""The `expert` of commit 0e3585c as a player of the arena: `bots_earlier.py CHECKOUT TIMES`.

It runs on that commit's code alone, and adds the processor time of each choice to the file TIMES.
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints


def rebuild(kind: Any, value: Any) -> Any:
    """A value of that commit's type, from the JSON of today's. Newer fields are left out."""
    if isinstance(value, dict):
        hints = get_type_hints(kind)
        return kind(**{name: rebuild(hints[name], value[name]) for name in value.keys() & hints})
    if get_origin(kind) is tuple:
        return tuple(rebuild(get_args(kind)[0], part) for part in value)
    return value


def read_view(line: str) -> Any:
    sent = json.loads(line)
    name = sent.pop("game")
    view_type = getattr(import_module(f"games.rules.{name}.view"), f"{name.title()}View")
    options = rebuild(get_type_hints(view_type)["options"], sent["options"])
    parse_move = import_module("games.rules.moves").parse_move
    sent |= {
        "options": options,
        "terms": {**sent["terms"], "options": options},
        "stage": import_module("games.rules.game").Stage(sent["stage"]),
        # That commit had no claims, so it plays every hand out.
        "legal": [parse_move(move) for move in sent["legal"] if move != "claim"],
    }
    return rebuild(view_type, sent)


def main() -> None:
    checkout, times = sys.argv[1:]
    sys.path[0] = checkout
    bots = import_module("games.bots")
    import_module("games.bots.warming").load_kernels()
    with Path(times).open("a", buffering=1) as log:
        for seed, line in enumerate(sys.stdin):
            view = read_view(line)
            began = time.process_time()
            move = bots.choose("expert", view, seed)
            if len(view.legal) > 1:
                print(time.process_time() - began, file=log)
            print(move, flush=True)


if __name__ == "__main__":
    main()
