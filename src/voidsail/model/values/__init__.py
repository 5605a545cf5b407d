"""The shapes of rule values. The values themselves are in `rulesets/data`."""
