"""Systems in words and figures."""
