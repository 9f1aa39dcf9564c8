"""Pasur, for two, three and four."""
