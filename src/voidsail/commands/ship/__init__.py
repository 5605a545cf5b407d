"""Changes to ships."""
