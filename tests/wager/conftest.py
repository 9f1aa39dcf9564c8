from games.rules.registry import GAMES

# `make test` runs these a second time, with this folder's settings.
collect_ignore_glob = [] if "wager" in GAMES else ["*"]
