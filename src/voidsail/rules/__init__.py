"""The mechanics, a module for each topic. Pure: no I/O, no wording, no global state."""
