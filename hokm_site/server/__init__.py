"""Serving the site: Daphne, its limits, its workers and its health."""
