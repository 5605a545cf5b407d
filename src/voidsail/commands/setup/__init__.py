"""Changes to the rules, and imports."""
