"""The history pages. docs/contributors/http.md lists them."""
