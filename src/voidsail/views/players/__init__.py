"""What players may see."""
