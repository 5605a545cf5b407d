"""A file for each station, and a class for each action."""
