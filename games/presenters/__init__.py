"""Builds what one viewer may see."""
