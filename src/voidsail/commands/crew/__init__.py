"""Changes to creatures."""
