"""Ships in the World."""
