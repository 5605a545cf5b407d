"""Looking at a battle."""
