"""The fight, its turns, and the harm that it does."""
