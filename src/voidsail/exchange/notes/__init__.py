"""Notes as game masters keep them: plain text, or the Markdown of Obsidian, Homebrewery and GM Binder."""
