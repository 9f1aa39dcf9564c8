"""The bots of Hokm."""
