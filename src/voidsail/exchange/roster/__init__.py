"""Crew lists in rows and columns."""
