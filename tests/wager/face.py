from games.presenters.face import Face, OptionWords, Scene


class WagerFace(Face):
    name = "wager"
    title = "Wager"
    blurb = "Say how many tricks you will take."
    declarer_label = "Bidder"
    declarer_wins_label = "Bids made"
    tally_labels = {"taken": "Taken"}
    outcome_names = {"failed": "Failed"}
    option_words = {
        "match_target_points": OptionWords("Points to win the match"),
        "short_pack": OptionWords("Short pack"),
    }
    # The shared tests read a replay in Persian, and this game has no catalogue.
    phrases = {
        "deal": "%(name)s اول می‌خواند.",
        "bidding": "خواندن",
        "bid": "%(name)s %(number)s خواند.",
        "fold": "%(name)s جا رفت.",
        "tricks": "بازی",
        "play": "%(name)s %(card)s را انداخت.",
        **dict.fromkeys(("normal", "failed"), "%(name)s: %(points)s"),
        "redeal": "هر دو جا رفتند.",
    }
    reasons = {
        "normal": "%(name)s made the bid, for %(points)s.",
        "failed": "%(name)s fell short, for %(points)s.",
        "redeal": "Both folded.",
    }
    refusals = faults = {"low_bid": "A bid must be higher than the last."}

    def scene(self, state):
        zones = {f"hand-{seat}": hand for seat, hand in enumerate(state.hands)}
        return Scene(zones | {"played": tuple(card for _, card in state.played)})

    def move_name(self, move):
        return super().move_name(move) if move.card else str(move).capitalize()
