"""Orbits, routes, and what players know of the chart."""
