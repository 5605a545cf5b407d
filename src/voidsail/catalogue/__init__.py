"""Every request by its words. All four front ends are built from this."""
