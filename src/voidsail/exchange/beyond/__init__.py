"""D&D Beyond's characters."""
