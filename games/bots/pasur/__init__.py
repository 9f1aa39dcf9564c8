"""The bots of Pasur."""
