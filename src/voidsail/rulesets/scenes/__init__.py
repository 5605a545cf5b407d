"""Scenes: reading them, and finding them."""
