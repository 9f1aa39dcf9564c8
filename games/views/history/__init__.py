"""The history pages. docs/history.md lists them."""
