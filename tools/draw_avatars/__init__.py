"""Draws the avatars into static/img/avatars: `python -m tools.draw_avatars`."""
