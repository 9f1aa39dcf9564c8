"""Standing groups with one link: their members, evenings, seasons and reminders."""
