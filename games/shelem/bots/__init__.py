"""Shelem's bots."""
