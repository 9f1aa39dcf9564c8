"""The only writer of tables, seats, hands and moves."""
