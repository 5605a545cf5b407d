"""What happens to one creature."""
