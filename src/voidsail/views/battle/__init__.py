"""A battle, for the game master and for players."""
