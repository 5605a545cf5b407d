"""Every change to the game, as typed data."""
