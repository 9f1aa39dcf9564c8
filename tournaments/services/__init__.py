"""The only writers of a tournament."""
