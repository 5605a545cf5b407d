"""The star system generator."""
