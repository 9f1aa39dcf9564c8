"""Tournaments: entries, rounds and standings, on tables that `games` runs."""
