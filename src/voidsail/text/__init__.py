"""Reading and saying values: durations, distances, names and dates; and messages."""
