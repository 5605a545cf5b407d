"""Requests that are not plain commands. Most change nothing."""
