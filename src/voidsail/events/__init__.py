"""Each kind of event, declared once: its facts, who may know of it, and its words."""
