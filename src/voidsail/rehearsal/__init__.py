"""Whole voyages, played many times by the game master's own commands with other dice."""
