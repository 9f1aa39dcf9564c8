"""Players, guests and their logins."""
