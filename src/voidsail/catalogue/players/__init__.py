"""What a player's key can do."""
