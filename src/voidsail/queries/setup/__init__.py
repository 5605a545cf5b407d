"""The rules, and files in and out."""
