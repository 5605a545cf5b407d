"""Changes to a battle."""
