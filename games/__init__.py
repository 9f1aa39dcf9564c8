"""Tables, hands and everything that happens at them."""

from games import released  # noqa: F401
