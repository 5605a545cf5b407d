"""Encounters made ready to play."""
