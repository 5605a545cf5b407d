"""What the game master and the players may see: wording, forecasts, charts and maps."""
