"""Changes to money and cargo."""
