"""Odds from many seeded runs."""
