"""Exact odds for one creature, from the rules of play and every way that their dice can fall."""
