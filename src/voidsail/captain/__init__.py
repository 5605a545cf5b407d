"""Chooses a ship's moves in battle."""
