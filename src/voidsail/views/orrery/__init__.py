"""A chart of a star system, as SVG."""
