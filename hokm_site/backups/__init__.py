"""Backups that any of the site's databases can write, and any can read."""
