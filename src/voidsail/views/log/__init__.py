"""Events, for reading."""
