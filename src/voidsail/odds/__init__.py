"""Exact curves for one creature, and sampled battles."""
