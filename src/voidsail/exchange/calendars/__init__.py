"""Calendars, from a TOML file or from the Foundry module Simple Calendar."""
