"""The pages and routes of docs/contributors/tournaments.md."""
