"""Money, cargo, markets and the yard in the World."""
