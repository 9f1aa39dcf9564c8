"""Helpers that every app may use. They know no model."""
