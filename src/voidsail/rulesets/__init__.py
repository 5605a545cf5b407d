"""The TOML presets, hulls and tables; mixing, house rules and each value's origin."""
