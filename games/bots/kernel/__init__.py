"""The compiled part of the search, the same for every game."""
