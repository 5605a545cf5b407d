"""Creatures in the World."""
