"""Voyages, before they are sailed."""
