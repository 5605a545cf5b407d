"""Choosing an enemy that is easy, fair or deadly for the party."""
