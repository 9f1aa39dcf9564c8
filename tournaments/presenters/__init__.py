"""What people may see of a tournament."""
