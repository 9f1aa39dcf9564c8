"""The games as pure functions over immutable state: no clock, no I/O, no randomness."""
