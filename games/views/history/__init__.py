"""The history pages. docs/players/history.md lists them."""
