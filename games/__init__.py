"""Tables, hands and everything that happens at them."""
