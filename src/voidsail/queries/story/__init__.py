"""The log and the history."""
