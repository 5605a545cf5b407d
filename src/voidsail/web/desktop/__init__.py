"""voidsail with no terminal: a shelf of the campaigns in one folder."""
