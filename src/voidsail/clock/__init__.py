"""Asks the rules what is due next, jumps there, and applies it."""
