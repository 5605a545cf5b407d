"""5etools' bestiaries and vehicles."""
