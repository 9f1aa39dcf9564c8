"""Hokm, for four, three and two."""
