"""The mechanics that change the World."""
