"""Draws the deck and the app icons into static/img. Run `python -m tools.draw_deck`."""
