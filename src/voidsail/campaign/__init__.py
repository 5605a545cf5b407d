"""Transactions, and what every request is given and gives back."""
