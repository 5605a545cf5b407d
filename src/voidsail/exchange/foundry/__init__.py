"""Foundry's actors."""
