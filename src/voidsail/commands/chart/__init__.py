"""Changes to systems, bodies and ports."""
