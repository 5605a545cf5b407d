"""Where things stand, for the game master."""
