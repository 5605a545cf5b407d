"""A game year with no preparation, played in memory. `python -m bench.year` prints a year's journal."""
