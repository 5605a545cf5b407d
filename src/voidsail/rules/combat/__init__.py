"""Ship combat: the map, moves, attacks and crews."""
