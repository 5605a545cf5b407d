"""Frozen data: creatures, ships, systems, events and the shapes of rule values."""
