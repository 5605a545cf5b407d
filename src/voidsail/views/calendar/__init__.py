"""Dates, months, and recaps of game nights."""
