"""Pictures, and the silhouettes of hulls."""
