"""Public telemetry: events, the totals that they are counted into, and how those are read."""
