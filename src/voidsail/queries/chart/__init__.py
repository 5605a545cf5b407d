"""Looking at systems, and making them."""
