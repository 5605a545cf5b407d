"""The purse, the hold, markets and the yard."""
