"""Dice notation, roll requests, and the sources that answer them."""
