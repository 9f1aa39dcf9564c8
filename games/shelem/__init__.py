"""Shelem, for four."""
