"""The requests that themselves give others."""
