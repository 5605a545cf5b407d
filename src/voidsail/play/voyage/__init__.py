"""Courses: plotting them, sailing them, and what they will bring."""
