"""What makes a place worth landing at: stocking, arrival cards and patrons."""
