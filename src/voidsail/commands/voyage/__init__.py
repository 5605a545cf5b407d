"""Changes that run the clock."""
