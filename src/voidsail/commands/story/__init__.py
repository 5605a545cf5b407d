"""Notes, encounters and the game master's own events."""
