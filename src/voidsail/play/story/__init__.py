"""Encounters, and the game master's own events."""
