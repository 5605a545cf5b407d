"""The working copy of a state."""
