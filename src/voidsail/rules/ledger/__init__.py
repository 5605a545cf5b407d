"""Prices, jobs and the yard's charges."""
