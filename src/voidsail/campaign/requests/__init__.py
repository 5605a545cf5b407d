"""The entries of the catalogue that ask, read files or move through history."""
