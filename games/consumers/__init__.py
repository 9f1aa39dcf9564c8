"""The sockets that push each viewer's table."""
