"""Web Push: the browsers that asked for it, and sending to them. See `outbox.notify`."""
